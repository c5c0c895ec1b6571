import pytest

from newsloom.models import Article
from newsloom.summaries import summarize

SINKING = "A ferry sank off Kestrel Island on Monday, killing {} people, the coast guard said."
RESCUE = "Fishing boats from Kestrel Island pulled dozens of ferry passengers from the water."
ARREST = "Police arrested the captain of the Kestrel Island ferry on suspicion of negligence."
VERDICT = "A court sentenced the Kestrel ferry's owner to six years in prison for overloading it."


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("later", ["2031-03-03T21:00:00", "2031-03-04", "2031-03-12"])
def test_the_latest_toll_replaces_the_one_that_most_reports_gave(order, later):
    early = [
        Article(f"{SINKING.format(8)} {RESCUE}", date="2031-03-03T09:00:00"),
        Article("Eight people died when a ferry sank off Kestrel Island.", date="2031-03-03T10:00"),
        Article("A Kestrel Island ferry accident left 8 dead on Monday.", date="2031-03-03T11:00"),
    ]
    update = Article("The death toll from the Kestrel Island ferry rose to 21.", date=later)
    text = summarize([*early, update][::order]).text
    assert "21" in text
    assert "8" not in text
    assert "Eight" not in text


def test_a_toll_that_was_revised_down_is_the_latest():
    articles = [
        Article(SINKING.format(30), date="2031-03-03"),
        Article("Officials revised the Kestrel ferry death toll down to 24.", date="2031-03-04"),
    ]
    text = summarize(articles).text
    assert "24" in text
    assert "30" not in text


def test_a_late_report_of_an_old_toll_does_not_bring_it_back():
    articles = [
        Article("青河化工厂发生爆炸，造成5人死亡。消防部门已赶到现场。", date="2031-03-03"),
        Article("青河化工厂爆炸事故死亡人数升至12人。", date="2031-03-04"),
        Article("青河化工厂日前发生爆炸，造成5人死亡。", date="2031-03-05"),
    ]
    text = summarize(articles).text
    assert "12人" in text
    assert "5人" not in text


def test_any_restated_figure_gives_way_to_the_later_one():
    report = "A wildfire near Marlow has burned {} acres of pine forest, the fire service said."
    articles = [
        Article(report.format("2,000"), date="2031-07-01T08:00:00"),
        Article("So far " + report.format("2,000").lower(), date="2031-07-01T09:00:00"),
        Article(report.format("9,500"), date="2031-07-02T08:00:00"),
    ]
    assert summarize(articles).text == report.format("9,500")


@pytest.mark.parametrize("with_events", [True, False])
def test_a_storyline_is_told_from_its_outcome_and_not_by_its_biggest_day(with_events):
    places = ["harbour", "school", "church", "market", "clinic", "lighthouse", "hotel", "depot"]
    reports = [(VERDICT, "2031-11-20", "e3"), (ARREST, "2031-03-19", "e2")] + [
        (
            f"{SINKING.format(8)} Survivors of the ferry were taken to the {place} on the island, "
            f"where {place} volunteers handed out {10 + number} blankets to them.",
            "2031-03-03",
            "e1",
        )
        for number, place in enumerate(places)
    ]
    articles = [
        Article(text, date=day, event=event if with_events else None)
        for text, day, event in reports
    ]
    summary = summarize(articles, words=50)
    assert [each.text for each in summary.sentences] == [VERDICT, SINKING.format(8), ARREST]


def test_a_recap_takes_the_place_of_the_day_that_it_tells_of():
    articles = [
        Article("警方周二拘留了青河化工厂的三名负责人，案件正在进一步调查。", date="2031-03-11"),
        Article("3月3日，青河化工厂发生爆炸，周边两个村庄的居民被紧急疏散。", date="2031-03-20"),
        Article("青河化工厂爆炸案一审宣判，工厂法定代表人被判处有期徒刑七年。", date="2031-09-01"),
    ]
    assert [each.citations[0].article for each in summarize(articles).sentences] == [2, 1, 0]


def test_a_toll_far_down_a_later_report_is_still_the_latest():
    details = "Divers searched the wreck. Families waited at the quay. Ships stayed in port."
    later = Article(f"{details} The death toll rose to 21, officials said.", date="2031-03-04")
    text = summarize([Article(SINKING.format(8), date="2031-03-03"), later]).text
    assert "21" in text
    assert "8" not in text


def test_the_tolls_of_two_accidents_do_not_replace_each_other():
    texts = [
        "A bus ran off a mountain road north of Lima and killed 3 people, traffic police said.",
        "A fire swept through a hotel in central Oslo and killed 12 people, the mayor said.",
    ]
    summary = summarize([Article(text, date="2031-03-03") for text in texts], words=60)
    assert sorted(sentence.text for sentence in summary.sentences) == texts


def test_the_toll_of_a_crash_long_ago_is_not_told_as_this_ones():
    history = "1987年6月，一辆客车翻下山崖，750人死亡，是当地死亡人数最多的事故。"
    details = (
        "两列客车和一列货车在车站附近相撞，多节车厢脱轨。救援人员连夜切割车厢。附近居民排队献血。"
    )
    articles = [
        Article("青岚省2日发生列车相撞事故，造成至少50人死亡。" + details, date="2031-06-03T03:00"),
        Article(f"青岚省列车相撞事故已造成233人死亡。{details}{history}", date="2031-06-03T07:00"),
        Article("2日青岚省发生的列车相撞事故已导致288人死亡。", date="2031-06-03T13:00"),
    ]
    text = summarize(articles).text
    assert "288人" in text
    assert not any(toll in text for toll in ("750", "233", "50人"))
