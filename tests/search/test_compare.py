import csv
import io
import random
from datetime import date, timedelta

import pytest

import newsloom as nl
from newsloom.days import steps_between
from newsloom.extracts.exclusives import side_by_side


def marks(excerpt):
    return [text for text, is_marked in excerpt.pieces() if is_marked]


def test_names_are_compared_by_the_articles_about_them(firms):
    result = firms.compare(["Halden Bank", "Corvid Motors"], since="2025-03-10")
    halden, corvid = result.subjects
    assert (result.by, result.until, result.step) == ("about", "2025-03-16", "day")
    assert (halden.articles, halden.events, halden.outlets, halden.share) == (3, 1, 3, 0.75)
    assert (halden.period.before.since, halden.period.change) == ("2025-03-03", 2)
    assert [point.articles for point in corvid.series] == [0, 0, 1, 0, 0, 0, 0]
    assert [point.share for point in corvid.series][:3] == [0, None, 1]
    assert [(peak.since, peak.event.articles) for peak in halden.peaks] == [("2025-03-10", 3)]


def test_one_search_makes_searches_of_all_and_the_filters_hold(firms):
    result = firms.compare(["Halden Bank", "vans OR plant"], step="week")
    assert (result.by, [each.articles for each in result.subjects]) == ("query", [5, 2])
    narrowed = firms.compare(["Halden", "Corvid"], by="query", query="-fine", source="Bugle")
    assert [each.articles for each in narrowed.subjects] == [2, 1]


def test_a_misspelt_name_does_not_change_how_the_others_are_counted(firms):
    with pytest.raises(nl.InputError, match="nearest: Corvid Motors"):
        firms.compare(["Halden Bank", "Corvud Motors"])
    assert firms.compare(["Halden Bank", "Corvud Motors"], by="query").subjects[1].articles == 0
    assert firms.compare(["Halden Bank", "zeppelin"]).by == "query"


def test_the_empty_page_offers_the_top_names(site):
    assert "subject=Halden+Bank&amp;subject=Corvid+Motors" in site.get("/compare").text


def test_a_place_or_an_outlet_is_no_exclusive():
    lead = "Regulators fined Halden Bank on Monday for hiding losses on its shipping loans."
    aside = "Depositors of Halden Bank queued outside branches in Chicago, Reuters reported."
    reports = [
        nl.Article(title="Halden Bank fined", text=f"{lead} {aside}", source="Bugle", lang="en"),
        nl.Article(title="Halden Bank fined amid losses", text=lead, source="Herald", lang="en"),
    ]
    assert [(each.exclusives, marks(each.headline)) for each in side_by_side(reports)] == [
        ((), [])
    ] * 2


def test_no_change_is_claimed_on_days_that_the_archive_lacks(firms):
    assert firms.view(since="2025-03-03").period().before is None
    short = firms.view(since="2025-03-05").period()
    assert (short.before.articles, short.change, short.partial) == (1, None, True)


def test_a_month_is_set_against_the_month_before(archive):
    days = ["2025-01-15", "2025-01-31", "2025-02-01", "2025-03-31"]
    archive.add([{"title": f"Notice {day}", "date": day} for day in days])
    before = archive.view(since="2025-03", until="2025-03").period().before
    assert (before.since, before.until, before.articles) == ("2025-02-01", "2025-02-28", 1)


def test_steps_cover_every_day_once():
    rng = random.Random(0)
    for _ in range(100):
        first, length = date(2023, 1, 1) + timedelta(rng.randrange(500)), rng.randrange(800)
        step = rng.choice(["day", "week", "month", "year"])
        runs = steps_between(str(first), str(first + timedelta(length)), step)
        assert (
            sum((date.fromisoformat(b) - date.fromisoformat(a)).days + 1 for a, b in runs)
            == length + 1
        )


@pytest.mark.parametrize("subjects", [[], ["Halden Bank", "halden bank"], list("abcdefg"), ["(a"]])
def test_what_cannot_be_compared_is_refused(firms, subjects):
    with pytest.raises(nl.InputError):
        firms.compare(subjects)


def test_the_command_writes_a_table_a_csv_and_a_chart(cli, firms_db):
    def written(form, *subjects):
        return cli("compare", *subjects, "--db", firms_db, "-f", form).out

    names = "Halden Bank", "Corvid Motors"
    assert "+200% (1 → 3)" in written("text", *names)
    rows = list(csv.DictReader(io.StringIO(written("csv", *names).lstrip("\ufeff"))))
    assert sum(int(row["articles"]) for row in rows) == 6
    assert written("html", *names).count("<polyline") >= 2
    assert "声量份额" in written("md", "台风", "暴雨")


def test_the_page_and_the_api_compare(site):
    asked = {"subject": ["Halden Bank", "Corvid Motors"]}
    shown = site.get("/compare", params=asked).text
    assert shown.count("<polyline") == 2
    assert (
        "Corvid Motors · 12 Mar 2025 · 100%"
        in site.get("/compare", params=asked | {"measure": "share"}).text
    )
    assert "/articles?about=Halden+Bank" in shown
    assert site.get("/api/compare", params=asked).json()["subjects"][0]["articles"] == 4
    assert site.get("/compare").status_code == 200
    refused = site.get("/compare", params={"subject": ["(<i>a", "b"]})
    assert (refused.status_code, 'value="(&lt;i&gt;a"' in refused.text) == (400, True)


def test_an_event_marks_what_only_one_outlet_reports(firms, site):
    (event,) = firms.events(query="fined")
    sides = {each.outlet: each for each in firms.view().side_by_side(event)}
    found = {name: [marks(x.excerpt) for x in each.exclusives] for name, each in sides.items()}
    assert found == {"Bugle": [["Petra Lindqvist"]], "Herald": [["14"]], "Courier": []}
    assert marks(sides["Courier"].headline) == ["heavily"]
    assert "<mark>Petra Lindqvist</mark>" in site.get(f"/events/{event.id}").text
    assert len(site.get(f"/api/events/{event.id}/outlets").json()) == 3


def test_a_reprint_a_rounding_or_another_language_is_no_exclusive():
    def report(number, outlet, text, lang="zh", **more):
        return nl.Article(text, "台风登陆福建", None, outlet, lang=lang, id=f"a{number}", **more)

    first = report(1, "甲报", "台风今晨登陆福建，全省已转移群众12034人。台风还造成35个航班取消。")
    second = report(2, "乙报", "台风今晨登陆福建，全省已转移群众约1.2万人。")
    sides = side_by_side([first, second, report(3, "丙报", first.text, copy_of="a1")])
    assert [(each.outlet, each.reprinted_by) for each in sides] == [
        ("甲报", ("丙报",)),
        ("乙报", ()),
    ]
    assert [x.excerpt.text for each in sides for x in each.exclusives] == [
        "台风还造成35个航班取消。"
    ]
    english = report(4, "Bugle", "A typhoon hit Fujian, and 80 boats sank.", "en")
    assert not any(each.exclusives for each in side_by_side([first, english]))
