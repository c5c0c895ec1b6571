from dataclasses import replace
from io import BytesIO
from pathlib import Path

import docx
import pytest

import newsloom as nl
from newsloom.render.interface import interface
from newsloom.render.word import digest_docx


def test_a_word_file_has_every_sentence_with_citations_as_links(cli, sample):
    digest = sample.digest()
    assert cli("digest", "-o", "brief.docx") == (0, "", "")
    paragraphs = docx.Document("brief.docx").paragraphs
    words = " ".join(each.text for each in paragraphs)
    assert all(each.text in words for item in digest.items for each in item.summary.sentences)
    markers = {link.text: link.url for each in paragraphs for link in each.hyperlinks}
    assert markers["[1]"] == digest.references[0].url


def test_a_citation_without_a_safe_address_links_to_its_entry_in_the_file(sample):
    digest = sample.digest()
    unsafe = [replace(each, url="file:///x", title="A\x00\ufffe") for each in digest.references]
    written = digest_docx(replace(digest, references=tuple(unsafe)), interface("zh"))
    document = docx.Document(BytesIO(written))
    links = [link for each in document.paragraphs for link in each.hyperlinks]
    assert links and not any(link.address for link in links)
    assert {link.fragment for link in links} == set(
        document.element.xpath("//w:bookmarkStart/@w:name")
    )


@pytest.mark.parametrize("form", ["md", "html", "json", "text"])
def test_a_file_holds_what_would_have_been_printed(cli, sample_db, form):
    cli("digest", "-o", f"brief.{form}")
    assert Path(f"brief.{form}").read_text("utf-8") == cli("digest", "--format", form).out


@pytest.mark.parametrize("path", ["news.db", "no/such/folder.md"])
def test_a_file_that_cannot_be_written_leaves_the_news_unread(cli, sample_db, path):
    before = cli("digest", "--new", "--peek").out
    assert cli("digest", "--new", "-o", path).code == 2
    assert cli("digest", "--new", "--peek").out == before


def test_an_arranged_digest_lists_only_the_sources_that_are_left(sample):
    digest = sample.digest(since="2025-01-01")
    first, second, third, *rest = (item.storyline.id for item in digest.items)
    arranged = nl.arrange(digest, order=[third, "s999"], drop=[first])
    assert [item.storyline.id for item in arranged.items] == [third, second, *rest]
    assert first not in {sample.article(each.article).storyline for each in arranged.references}
