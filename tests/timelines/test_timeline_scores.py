import json
from datetime import date

import pytest

from newsloom.errors import InputError
from newsloom.metrics.timelines import score_timelines

MONDAY, TUESDAY, FRIDAY = date(2024, 3, 4), date(2024, 3, 5), date(2024, 3, 8)


def test_stop_words_and_endings_do_not_count():
    scores = score_timelines([{MONDAY: "The dams burst."}], [{MONDAY: "A dam is bursting"}])
    assert (scores.dates.f1, scores.ar1.f1, scores.ar2.f1) == (1, 1, 1)


def test_hits_a_day_away_count_half():
    scores = score_timelines([{TUESDAY: "dam bursts"}], [{MONDAY: "dam bursts"}])
    assert (scores.dates.f1, scores.ar1.f1, scores.ar2.f1) == (0, 0.5, 0.5)


def test_a_day_is_matched_by_content_as_well_as_by_distance():
    reference = {TUESDAY: "mayor resigns", FRIDAY: "dam bursts"}
    assert score_timelines([{MONDAY: "dam bursts"}], [reference]).ar1.precision == 1 / 5


def test_f1_comes_from_mean_precision_and_mean_recall():
    one, two = {MONDAY: "dam"}, {MONDAY: "dam", FRIDAY: "mayor"}
    assert score_timelines([one, two], [two, one]).dates.f1 == 0.75


def test_an_empty_timeline_scores_nothing():
    assert score_timelines([{}], [{MONDAY: "dam bursts"}]).ar1.f1 == 0


def test_each_timeline_needs_a_reference():
    with pytest.raises(InputError):
        score_timelines([{}], [])


def evaluate(cli, tmp_path, reference, *options):
    article = {"topic": "dam", "date": "2024-03-05", "text": "The Halden dam burst on Monday."}
    (tmp_path / "articles.jsonl").write_text(json.dumps(article))
    (tmp_path / "references.jsonl").write_text(json.dumps(reference))
    return cli("eval", "timelines", "articles.jsonl", "references.jsonl", "-f", "json", *options)


REFERENCE = {"topic": "dam", "entries": [{"date": "2024-03-04", "summary": "Halden dam bursts."}]}


def test_the_command_scores_each_topic_and_then_all(cli, tmp_path):
    rows = json.loads(evaluate(cli, tmp_path, REFERENCE).out)
    assert [row["topic"] for row in rows] == ["dam", "all"]
    assert (rows[1]["date_f1"], rows[1]["ar1"]) == (1, pytest.approx(6 / 7))


def test_the_command_takes_another_list_of_stop_words(cli, tmp_path):
    (tmp_path / "stop.txt").write_text("the\non\nMonday\n")
    rows = json.loads(evaluate(cli, tmp_path, REFERENCE, "--stopwords", "stop.txt").out)
    assert rows[1]["ar1"] == 1


@pytest.mark.parametrize(
    ("reference", "said"),
    [({**REFERENCE, "topic": "fire"}, "'fire'"), ({"entries": [{"date": "soon"}]}, "timeline 1")],
)
def test_the_command_names_what_is_wrong_with_a_reference(cli, tmp_path, reference, said):
    outcome = evaluate(cli, tmp_path, reference)
    assert outcome.code == 2
    assert said in outcome.err
