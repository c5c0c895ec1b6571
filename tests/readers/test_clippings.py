import docx
import pytest
from file_formats import TEXTS, TITLES

from newsloom.errors import InputError

LINK = "https://ledger.example/2025/mill"
HEADLINE = "东澜造纸厂宣布下月起全面停产整顿 六百名工人将分批转岗安置"
REPORT = "东澜造纸厂昨天宣布，由于排污设施老化，工厂将从下月起停产整顿，工人将分批转岗。" * 3
STORIES = {
    "Harbour ferry strike strands island commuters": (
        "Ferry crews began a strike at the harbour, and island commuters queued for hours. "
        "The union said that deckhands would stay ashore until wages rose. "
    ),
    "Museum buys rare medieval tapestry at auction": (
        "The museum paid a record sum at auction for a medieval tapestry woven in silk. "
        "Curators will clean its threads before hanging it in the gallery. "
    ),
    "Drought shrinks barley harvest across northern farms": (
        "A long drought has halved the barley harvest on northern farms, growers warned. "
        "Brewers expect malt prices to climb through winter as silos empty. "
    ),
}


def pasted(under_headline=""):
    return "\n\n".join(f"{title}\n\n{under_headline}{text * 6}" for title, text in STORIES.items())


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.docx"])
def test_labelled_lines_above_the_prose_are_fields(read, tmp_path, name):
    lines = [f"Title: {TITLES[0]}", "Source: Harbour Ledger", "Date: 2025-03-04", f"URL: {LINK}"]
    content = whole = "\n".join([*lines, "", TEXTS[0]])
    if name == "a.docx":
        document = docx.Document()
        for line in (*lines, TEXTS[0]):
            document.add_paragraph(line)
        document.save(tmp_path / name)
        content = (tmp_path / name).read_bytes()
    (row,) = read(name, content)
    assert (row.title, row.source, row.url) == (TITLES[0], "Harbour Ledger", LINK)
    assert (row.date, row.text) == ("2025-03-04", whole if name == "a.txt" else TEXTS[0])


def test_a_long_chinese_headline_and_its_byline_are_read(read):
    (row,) = read("a.txt", f"{HEADLINE}\n2025-03-04 09:15 来源：东澜日报作者：林舟\n{REPORT}")
    assert (row.title, row.source, row.date) == (HEADLINE, "东澜日报", "2025-03-04T09:15:00")


@pytest.mark.parametrize(
    ("line", "outlet"),
    [
        ("By Ann Reed | Harbour Ledger | March 4, 2025", "Harbour Ledger"),
        ("March 4, 2025, 09:15 EST", None),
        ("City News", None),
        ("The mill on March 4, 2025 (Ann Reed / Harbour Ledger)", None),
        ("图片来源：东澜图库", None),
        ("https://ledger.example/press", None),
    ],
)
def test_only_a_byline_names_the_outlet_and_a_letterhead_is_no_link(read, line, outlet):
    (row,) = read("a.txt", f"{TITLES[0]}\n{line}\n\n{TEXTS[0]}")
    assert (row.source, row.url) == (outlet, None)


def test_a_web_clippers_source_is_the_link(read):
    (row,) = read("a.md", f"---\ntitle: {TITLES[0]}\nsource: {LINK}\n---\n{TEXTS[0]}")
    assert (row.source, row.url) == ("ledger.example", LINK)


@pytest.mark.parametrize("credit", ["By Ann Reed\n", "PORT ELLIS (Wire) - ", "Harbour Ledger\n"])
def test_articles_that_each_have_a_credit_are_refused(read, credit):
    with pytest.raises(InputError, match="3 or more articles in one file"):
        read("a.txt", pasted(credit))


def test_a_change_of_subject_draws_a_warning_and_a_subheading_none(read, caplog):
    title, text = next(iter(STORIES.items()))
    read("a.txt", f"{title}\n\n{text * 6}\n\nWhy the ferry crews strike now\n\n{text * 6}")
    assert not caplog.text
    assert len(read("b.txt", pasted())) == 1
    assert "may hold several" in caplog.text


def test_a_page_whose_title_names_only_its_site_gives_the_heading_above_its_date(read):
    html = "<html><head><title>新闻动态--东澜学会官网</title></head><body><div>"
    html += f"<h5>{HEADLINE}</h5><p>发布时间：2025-03-04 来源：本站原创</p><div><p>{REPORT}</p>"
    html += f"<p>{REPORT}</p></div></div><p>东澜学会</p></body></html>"
    (row,) = read("a.html", html)
    assert (row.title, row.date, row.source) == (HEADLINE, "2025-03-04", "东澜学会官网")
