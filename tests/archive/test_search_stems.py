import pytest

from newsloom import Archive

TEXTS = {
    "jet": "Boeing’s new jet flew over two universities.",
    "bank": "The BoE held rates, the best news in the universe.",
}


@pytest.mark.parametrize(
    ("query", "title"),
    [("boeing", "jet"), ("BoE", "bank"), ("university", "jet"), ('"best news"', "bank")],
)
def test_a_search_finds_a_word_in_any_form_and_not_its_look_alike(tmp_path, query, title):
    with Archive(tmp_path / "news.db") as archive:
        archive.add([{"title": name, "text": text} for name, text in TEXTS.items()])
        assert [article.title for article in archive.articles(query=query)] == [title]
