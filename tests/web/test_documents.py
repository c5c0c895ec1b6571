import shutil

import pytest
from lxml import html

import newsloom as nl
from newsloom.text.tokens import squeeze


def test_the_report_needs_nothing_beside_it(archive):
    page = html.fromstring(nl.report(archive))
    assert not page.xpath("//*[@src] | //link")
    assert "url(" not in page.xpath("//style")[0].text.replace('url("data:', "")
    assert all(link.startswith(("#", "https://")) for link in page.xpath("//a/@href"))
    anchors = {f"#{name}" for name in page.xpath("//@id")}
    assert set(page.xpath("//a[starts-with(@href, '#')]/@href")) <= anchors


def test_every_sentence_of_the_report_leads_to_its_words_in_the_source(archive):
    page = html.fromstring(nl.report(archive))
    sentences = page.xpath("//a[@class='cited']")
    assert len(sentences) > 30
    for sentence in sentences:
        (mark,) = page.get_element_by_id(sentence.get("href")[1:]).xpath(".//mark")
        assert squeeze(mark.text) == squeeze(sentence.text)


def test_the_report_takes_the_lists_filters(cli, db, tmp_path):
    assert cli("report", "-o", "out.html", "--lang", "zh", "--limit", 2, "--db", db).code == 0
    page = html.fromstring((tmp_path / "out.html").read_text("utf-8"))
    assert page.get("lang") == "zh"
    assert len(page.xpath("//main/article")) == 2
    assert "Marigold" not in page.text_content()


def test_a_report_of_nothing_says_so(archive):
    assert "No articles match." in nl.report(archive, query="xylophone")


def test_the_report_never_overwrites_the_archive(cli, db, tmp_path):
    copy = shutil.copy(db, tmp_path / "news.db")
    assert cli("report", "-o", copy).code == 2
    assert cli("storylines").code == 0


def test_articles_stay_text_in_the_report(archive, hostile):
    archive.add(hostile)
    written = nl.report(archive, query="zeppelin", title="</title><img>")
    page = html.fromstring(written)
    assert "&lt;script&gt;" in written
    assert len(page.xpath("//script")) == 1
    assert not page.xpath("//img | //a[starts-with(@href, 'javascript')]")
    assert not page.xpath("//b[contains(., 'Outlet')]")


@pytest.mark.parametrize("command", ["summarize", "timeline", "digest"])
def test_lone_pages_link_each_marker_to_a_listed_source(cli, db, ferry, command):
    target = [] if command == "digest" else [ferry.id]
    page = html.fromstring(cli(command, *target, "--format", "html", "--db", db).out)
    markers = page.xpath("//sup/a")
    assert markers
    for marker in markers:
        source = page.get_element_by_id(marker.get("href")[1:])
        assert source.getparent().index(source) + 1 == int(marker.text)
