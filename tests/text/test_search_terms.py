from newsloom.text.search_terms import homonym_markers, indexable


def test_words_that_porter_confuses_have_different_markers():
    words = ("Boeing’s", "BoE", "university", "universe", "news", "organ", "organization")
    assert len({tuple(homonym_markers(word)) for word in words}) == len(words)


def test_the_forms_of_one_word_share_a_marker():
    assert homonym_markers("UNIVERSITIES") == homonym_markers("a university, a université?")[:1]


def test_other_text_is_indexed_as_it_is():
    assert indexable("Floods hit the town.") == "Floods hit the town."
    assert indexable("颱風").split() == ["台", "风"]
