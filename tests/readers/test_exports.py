import pytest
from file_formats import EVERY_FORMAT, TEXTS, TITLES, tagged, word

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers import preview

RULE = "_" * 60
FACTIVA = {
    "en": ("Business", "By Ana Ruiz", "1,048 words", "4 March 2025", "English", "Document"),
    "de": ("Wirtschaft", "Ana Ruiz", "1.048 Wörter", "4 März 2025", "Deutsch", "Dokument"),
    "fr": ("Économie", "Par Ana Ruiz", "1048 mots", "4 mars 2025", "Français", "Document"),
    "zh": ("财经", "作者 王喆", "1048 字", "2025 年 3 月 4 日", "中文 (简体)", "文件"),
}


def rtf(lines):
    escaped = ("".join(c if c.isascii() else f"\\u{ord(c)}?" for c in line) for line in lines)
    return "{\\rtf1\\ansi " + "\\par\n".join(escaped) + "\\par}"


CONTAINERS = {
    "a.txt": "\n\n".join,
    "a.html": lambda lines: f"<html><title>Factiva</title><body>{tagged('p', lines)}</body></html>",
    "a.rtf": rtf,
    "a.docx": word,
}


def proquest(number, *body, labels=("Full text", "Publication title", "Publication date")):
    text, outlet, date = labels
    return [
        *(RULE, TITLES[number], "Publication info: Eastmere Courier ; Eastmere. 04 Mar 2025: A.1."),
        *(f"https://www.proquest.com/docview/10{number}", "Abstract: None available."),
        *(f"{text}: {TEXTS[number]}", *body, "Credit: Ana Ruiz", "Subject: Local government"),
        *(f"{outlet}: Eastmere Courier; Eastmere", f"{date}: Mar 4, 2025"),
        *(f"ProQuest document ID: 10{number}", "Last updated: 2025-11-07", "Database: Regional"),
    ]


def assert_both(rows, date="2025-03-04"):
    assert [(row.title, row.text) for row in rows] == list(zip(TITLES, TEXTS, strict=True))
    assert {(row.date, row.source) for row in rows} == {(date, "Eastmere Courier")}


@pytest.mark.parametrize("name", CONTAINERS)
@pytest.mark.parametrize("lang", FACTIVA)
def test_factiva_without_codes_is_read_in_any_language_and_file(read, lang, name):
    section, byline, count, day, language, document = FACTIVA[lang]
    lines = []
    for number in range(2):
        lines += [section, TITLES[number], byline, count, day, "09:15", "Eastmere Courier", "EMC"]
        lines += ["3", language, "© 2025 Courier Press Ltd", TEXTS[number], "Courier Press Ltd"]
        lines += [f"{document} EMC0000020250304el340000{number}"]
    rows = read(name, CONTAINERS[name]([*lines, "Search Summary", "Text bridge"]))
    assert_both(rows, "2025-03-04T09:15:00")
    assert (rows[0].lang, rows[0].external_id) == (lang, "EMC0000020250304el3400000")


def test_factiva_codes_are_read_from_rtf_tables_and_not_from_the_text(read):
    cells = {"HD": TITLES[0], "PD": "4 March 2025", "SN": "Courier", "LP": "It shut."}
    cells |= {"TD": r"It is old.\par IN THE END, it fell.", "IN": "i502 : Bridges"}
    cells |= {"AN": "Document EMC0000020250304el3400001"}
    rows = "".join(rf"\trowd {code}\cell {value}\cell\row " for code, value in cells.items())
    (row,) = read("a.rtf", rf"{{\rtf1\ansi {rows}}}")
    assert row.text == "It shut.\n\nIt is old.\n\nIN THE END, it fell."
    assert (row.title, row.extra) == (TITLES[0], {"industries": "i502 : Bridges"})


@pytest.mark.parametrize("name", CONTAINERS)
def test_proquest_is_read_from_any_file_and_dated_by_its_publication(read, name):
    rows = read(name, CONTAINERS[name]([*proquest(0), *proquest(1), RULE, "Contact ProQuest"]))
    assert_both(rows)
    assert (rows[0].url, rows[0].external_id) == ("https://www.proquest.com/docview/100", "100")


@pytest.mark.parametrize(
    "labels",
    [("Volltext", "Titel der Publikation", "Publikationsdatum"), ("Koko teksti", "Lehti", "Päivä")],
)
def test_proquest_is_read_under_labels_in_other_languages(read, labels):
    assert_both(read("a.txt", "\n\n".join(proquest(0, labels=labels) + proquest(1, labels=labels))))


def test_proquests_rtf_is_read_past_the_bytes_of_its_pictures(read):
    pieces = []
    for number in range(2):
        details = {"Publication title:": "Eastmere Courier; Eastmere", "Database:": "Regional"}
        details = {"ProQuest document ID:": f"10{number}"} | details
        lines = [TITLES[number], "Ruiz, Ana. Eastmere Courier; Eastmere. 04 Mar 2025: A.1."]
        lines += ["ProQuest document link", "FULL TEXT", TEXTS[number], "DETAILS"]
        pieces += [r"{\pict\bin4 }}}}}", *(rf"{line}\par " for line in lines)]
        pieces += [rf"\trowd\cell {name}\cell {value}\cell\row " for name, value in details.items()]
        pieces += [r"LINKS\par Find it in the library\par "]
    assert_both(read("a.rtf", "{\\rtf1\\ansi " + "".join(pieces) + "}"))


def test_a_label_inside_a_proquest_text_stays_in_it(read):
    (row,) = read("a.txt", "\n".join(proquest(0, "Subject: Your bridge", TEXTS[1])))
    assert row.text == f"{TEXTS[0]}\n\nSubject: Your bridge\n\n{TEXTS[1]}"


def test_a_nexis_record_of_the_older_layout_has_its_headline_under_a_label(read):
    lines = ["1 of 1 DOCUMENT", "Copyright 2003 Courier Press\nEastmere Courier"]
    lines += ["March 4, 2003, Tuesday", "SECTION: News\nLENGTH: 48 words", f"HEADLINE: {TITLES[0]}"]
    (row,) = read("a.txt", "\n\n".join([*lines, f"BODY:\n{TEXTS[0]}", "LOAD-DATE: May 1, 2003"]))
    assert (row.title, row.text) == (TITLES[0], TEXTS[0])
    assert (row.date, row.source) == ("2003-03-04", "Eastmere Courier")


def test_a_german_nexis_download_is_read(read):
    lines = []
    for number in range(2):
        lines += [f"Dokument {number + 1} von 2", "Eastmere Courier", "Dienstag 4. März 2025"]
        lines += [TITLES[number], "LÄNGE: 48 Wörter", TEXTS[number], "UPDATE: 5. März 2025"]
    assert_both(read("a.html", f"<html><body>{tagged('p', lines)}</body></html>"))


def test_sogou_records_lose_their_full_width_letters_and_keep_their_paragraphs(read):
    record = "<doc>\n<url>http://news.sohu.com/20120612/n1.shtml</url>\n<docno>a</docno>\n"
    record += "<contenttitle>港口停航</contenttitle>\n"
    record += "<content>４２艘船等待。\ue40cA&B<1。</content>\n</doc>\n"
    row, skip = read("a.dat", (record + record[:60]).encode("gb18030"), encoding="gb18030")
    assert (row.text, row.date, row.source) == ("42艘船等待。\n\nA&B<1。", "2012-06-12", "搜狐")
    assert "damaged" in skip.reason


@pytest.mark.parametrize("name", ["factiva.rtf", "factiva.html", "proquest.txt", "sogou.dat"])
def test_a_download_that_is_cut_short_keeps_its_whole_records_and_says_so(read, name):
    whole = EVERY_FORMAT[name]()
    first, last = read(name, whole[: whole.rindex(b"second packing line")])
    assert (first.title, type(last)) == (TITLES[0], Skip)


def clippings(template):
    pairs = zip(TITLES, TEXTS, strict=True)
    return "".join(template.format(title=title, text=text) for title, text in pairs)


@pytest.mark.parametrize(
    ("content", "looks"),
    [
        (clippings("Title: {title}\nDate: 2025-03-04\nText: {text}\n\n"), "2 records"),
        (clippings("Otsikko: {title}\nPvm: 4.3.2025\nTeksti: {text}\n\n"), "2 records"),
        (
            clippings("TY  - NEWS\nTI  - {title}\nDA  - 2025/03/04\nAB  - {text}\nER  - \n"),
            "2 records",
        ),
        (clippings("【标题】{title}\n【日期】2025年3月4日\n【正文】{text}\n"), "2 records"),
        (clippings("{title}\nEastmere Courier, March 4, 2025\n\n{text}\n\n"), "2 records"),
        (clippings("{title}\n\n{text}\n=======\n") * 2, "4 records"),
        (clippings("{title}\n") * 5, "10 records"),
        (clippings("7_!_news_!_{title}\n") * 2, "4 records"),
        (clippings("<DOC>\n<HL>{title}</HL>\n<TEXT>\n{text}\n</TEXT>\n</DOC>\n"), "markup"),
        (f"Printed\nFrom: a@b.example\nTo: c@d.example\nSubject: Hi\n\n{TEXTS[0]}", "a mail"),
        ("".join(f"https://courier.example/{n}\n" for n in range(3)), "a list of links"),
    ],
)
def test_text_that_is_not_one_article_is_refused_with_what_it_looks_like(read, content, looks):
    with pytest.raises(InputError, match=f"^a.txt: looks like {looks}"):
        read("a.txt", content)


@pytest.mark.parametrize("name", ["a.docx", "a.rtf", "a.html"])
def test_an_unknown_export_is_refused_in_any_kind_of_file(read, name):
    lines = clippings("{title}\nEastmere Courier, March 4, 2025\n{text}\n").splitlines()
    saved = CONTAINERS[name](lines)
    with pytest.raises(InputError, match="looks like 2 records"):
        read(name, saved)


@pytest.mark.parametrize(
    "text",
    [
        "Interview\n\n" + f"Q: Why?\nRuiz: {TEXTS[0]}\nHale: {TEXTS[1]}\n" * 3,
        f"How it fell\n\n{TEXTS[0]}\n" + f"March 4, 2025\n{TEXTS[1]}\n" * 3,
        "Live\n\n" + f"09:15:00 {TEXTS[0]}\n" * 4,
    ],
)
def test_an_interview_a_chronology_and_a_live_blog_are_each_one_article(read, text):
    assert [row.text for row in read("a.txt", text)] == [text]


@pytest.mark.parametrize(
    ("name", "content", "looks"),
    [
        (
            "a.log",
            "2025-03-04 09:15:01,120 INFO started\n2025-03-04 09:15:02,007 WARN slow\n",
            "log",
        ),
        ("a.txt", '127.0.0.1 - - [04/Mar/2025:09:15:01 +0000] "GET / HTTP/1.1" 200 5\n' * 3, "log"),
        ("a.py", "import os\n\ndef main(a, b):\n    print(os.name)\n", "script"),
        ("run", "#!/bin/sh\nls\n", "script"),
    ],
)
def test_a_log_or_a_script_gives_a_warning_and_no_article(read, name, content, looks):
    (skip,) = read(name, content)
    assert looks in skip.reason
    assert preview(name).warnings == (f"{name}: {skip.reason}",)
