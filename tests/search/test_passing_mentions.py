from io import BytesIO
from zipfile import ZipFile

import pytest

from newsloom import Archive
from newsloom.render.interface import interface
from newsloom.render.messages import digest_blocks
from newsloom.render.word import digest_docx


@pytest.mark.parametrize("query", ["Halden Bank", "Halden (fine OR analyst)", "fine OR demand"])
def test_a_digest_tells_what_is_about_its_query_and_folds_the_rest(firms, query):
    digest = firms.digest(query=query)
    assert ["Halden" in item.summary.text for item in digest.items] == [True]
    assert (digest.articles, digest.passing.articles, digest.others) == (4, 1, ())
    assert [each.title for each in digest.passing.storylines] == ["Copper prices slide"]


def test_the_passing_mentions_are_one_line(cli, firms_db):
    for form in ("text", "md", "html"):
        out = cli("digest", "-q", "Halden", "-f", form, "--db", firms_db).out
        assert "Mentioned in passing in 1 article: Copper prices slide" in out


def test_messages_and_word_files_have_that_line_too(firms):
    digest, ui = firms.digest(query="Halden"), interface("en")
    texts = ["".join(digest_blocks(digest, ui, each)) for each in ("html", "markdown", "text")]
    word = ZipFile(BytesIO(digest_docx(digest, ui))).read("word/document.xml").decode()
    assert all("Mentioned in passing in 1 article" in text for text in (*texts, word))


def test_a_topic_of_two_words_is_no_name_though_an_article_has_the_phrase(tmp_path):
    rows = [
        ("Harbour dredging begins", "Harbour dredging began on Monday, the port said."),
        ("Silt removal halted", "A court halted the dredging of the harbour on Tuesday."),
    ]
    with Archive(tmp_path / "news.db") as archive:
        archive.add([{"title": title, "text": text, "date": "2025-03-04"} for title, text in rows])
        assert archive.digest(query="harbour dredging").passing is None
