import io
import lzma
import random
import sqlite3
import subprocess
import sys
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from news import ELECTION, QUAKE, SAMPLE, grouping

from newsloom import Archive, InputError

AFFAIRS = {
    "ferry": "ferry harbour capsize lifeboat diver wreck passenger hull coastguard salvage",
    "strike": "railway union picket wage driver timetable ballot pension depot commuter",
    "vaccine": "vaccine clinic measles dose nurse outbreak immunity pharmacy booster infant",
}


def report(affair, day, copy=0):
    """Eight of an affair's ten words, shuffled, so that no report is a reprint of another."""
    chance = random.Random(f"{affair}{day}{copy}")
    words = chance.sample(AFFAIRS[affair].split(), 8)
    return {
        "title": " ".join(words[:3]).capitalize(),
        "text": " ".join(chance.sample(words * 2, 16)).capitalize() + ".",
        "date": None if day is None else str(date(2025, 3, 3) + timedelta(day)),
        "affair": affair,
    }


def stream(days, affairs=AFFAIRS):
    return [report(affair, day, copy) for day in days for affair in affairs for copy in (0, 1)]


def storylines_by_affair(archive):
    found = {}
    for article in archive.articles():
        found.setdefault(article.extra["affair"], set()).add(article.storyline)
    return found


def storyline_of(archive, affair):
    [storyline] = storylines_by_affair(archive)[affair]
    return storyline


def test_each_affair_is_a_storyline_and_each_of_its_days_an_event(archive):
    archive.add(stream(range(4)), linker="nsem")
    assert len({storyline_of(archive, affair) for affair in AFFAIRS}) == 3
    assert [(event.articles, event.start == event.end) for event in archive.events()] == [
        (2, True)
    ] * 12


def test_longer_periods_make_longer_events(archive):
    archive.add(stream(range(8), ["ferry"]), linker="nsem", linker_settings={"period_days": 7})
    assert sorted(event.articles for event in archive.events()) == [2, 14]


def test_a_storyline_is_resumed_after_a_long_pause(archive):
    archive.add(stream(range(4)) + stream(range(4, 15), ["strike"]), linker="nsem")
    before = storyline_of(archive, "ferry")
    archive.add(stream([90], ["ferry"]))
    assert storyline_of(archive, "ferry") == before


def test_adding_day_by_day_in_new_sessions_equals_adding_at_once(archive, tmp_path):
    rows = stream(range(7))
    archive.add(rows[::-1], linker="nsem")
    for _, day in groupby(rows, lambda row: row["date"]):
        with Archive(tmp_path / "daily.db") as daily:
            daily.add(list(day), linker="nsem")
    with Archive(tmp_path / "daily.db") as daily, daily.snapshot() as one:
        assert grouping(daily) == grouping(archive)
        with archive.snapshot() as other:
            query = "SELECT * FROM nsem_arrays ORDER BY name"
            assert one.execute(query).fetchall() == other.execute(query).fetchall()


def test_a_late_article_joins_the_event_of_its_own_day(archive):
    archive.add(stream(range(3)), linker="nsem")
    before = grouping(archive)
    archive.add(report("ferry", 0, copy=2))
    assert set(before) < set(grouping(archive))
    [grown] = [event for event in archive.events() if event.articles == 3]
    assert (grown.start, grown.storyline) == ("2025-03-03", storyline_of(archive, "ferry"))


def test_undated_and_wordless_articles_are_placed(archive):
    archive.add([*stream([None]), {"text": "12 34", "affair": "none"}], linker="nsem")
    placed = {(article.event, article.extra["affair"]) for article in archive.articles()}
    assert len(placed) == len(archive.events()) < 7
    assert {affair for _, affair in placed} == {*AFFAIRS, "none"}


def test_training_finds_what_the_untrained_layers_do_not(archive):
    archive.add(stream(range(4)), linker="nsem", linker_settings={"steps": 0})
    assert len(archive.storylines()) > 2 * len(AFFAIRS)


def test_the_papers_preset_keeps_two_layers_and_can_be_adjusted(cli):
    options = ("--linker", "nsem", "--set", "preset=paper", "--set", "slots=30")
    assert cli("add", SAMPLE, *options).code == 0
    assert "tied=0" in cli("add", SAMPLE, "--set", "tied=1").err


def test_an_archive_of_the_first_release_keeps_its_groups_and_grows(tmp_path):
    """It was made from `stream(range(3))`, with 12 slots and 20 dimensions."""
    path = tmp_path / "old.db"
    path.write_bytes(lzma.decompress((Path(__file__).parent / "format_1.db.xz").read_bytes()))
    with Archive(path) as archive:
        before = {affair: storyline_of(archive, affair) for affair in AFFAIRS}
        assert archive.add(stream([3, 4])).added == 12
        assert {affair: storyline_of(archive, affair) for affair in AFFAIRS} == before


def test_a_reused_slot_starts_a_storyline_with_a_new_id(archive):
    rows = [report(affair, day) for day, affair in enumerate(AFFAIRS)]
    archive.add(rows, linker="nsem", linker_settings={"slots": 1})
    assert [storyline_of(archive, affair) for affair in AFFAIRS] == ["s1", "s2", "s3"]


@pytest.mark.parametrize(("coverage", "storylines"), [(0, 1), (3, 3)])
def test_coverage_parts_affairs_that_the_network_put_in_one_slot(archive, coverage, storylines):
    rows = [report(affair, day) for day, affair in enumerate(AFFAIRS)]
    settings = {"slots": 1, "coverage": coverage}
    archive.add(rows, linker="nsem", linker_settings=settings)
    assert len(archive.storylines()) == storylines


def test_new_articles_follow_a_users_merge(archive):
    archive.add(stream([0]), linker="nsem")
    kept = archive.merge(storyline_of(archive, "ferry"), storyline_of(archive, "strike"))
    archive.add(stream([1]))
    assert storyline_of(archive, "ferry") == storyline_of(archive, "strike") == kept.id


def test_a_users_split_holds(archive):
    archive.add(stream([0, 1], ["ferry"]), linker="nsem")
    archive.split("e1", ["a2"])
    archive.split("s1", ["e2"])
    before = grouping(archive)
    archive.add([report("ferry", day, copy=2) for day in range(3)])
    assert set(before) < set(grouping(archive))


def test_the_id_of_a_removed_storyline_is_not_used_again(archive):
    archive.add(stream([0]), linker="nsem")
    gone = storyline_of(archive, "ferry")
    archive.remove(gone)
    archive.add(stream([1]))
    assert storyline_of(archive, "ferry") not in ("s1", "s2", "s3")


def test_the_command_groups_both_languages_and_stores_plain_arrays(cli):
    assert cli("add", SAMPLE, "--linker", "nsem", "--set", "slots=50").code == 0
    assert cli("show", "s1").code == 0
    with Archive("news.db") as archive:
        largest = [storyline for storyline in archive.storylines() if storyline.articles > 5]
    assert {storyline.lang for storyline in largest} == {"en", "zh"}
    db = sqlite3.connect("news.db")
    stored = dict(db.execute("SELECT * FROM nsem_arrays"))
    db.close()
    assert np.load(io.BytesIO(stored["layers"]), allow_pickle=False).shape == (2, 50, 401)


@pytest.mark.parametrize(
    ("first", "later", "message"),
    [
        ({}, {"linker": "nsem"}, "grouped with the linker learned"),
        ({"linker": "nsem"}, {"linker": "learned"}, "grouped with the linker nsem"),
        ({"linker": "nsem"}, {"linker_settings": {"slots": 9}}, "grouped with slots=200"),
    ],
)
def test_another_linker_or_setting_is_refused_and_adds_nothing(archive, first, later, message):
    archive.add(QUAKE, **first)
    with pytest.raises(InputError, match=message):
        archive.add(ELECTION, **later)
    assert len(archive.articles()) == len(QUAKE)


def test_an_empty_archive_may_still_choose(archive):
    archive.add([])
    assert archive.add(QUAKE, linker="nsem").added == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--linker", "nope"], "no linker named 'nope'"),
        (["--set", "slots=5"], "has no settings"),
        (["--linker", "nsem", "--set", "slot=5"], "no setting 'slot'"),
        (["--linker", "nsem", "--set", "slots=1.5"], "takes a whole number"),
        (["--linker", "nsem", "--set", "preset=nope"], "no preset 'nope'"),
        (["--linker", "nsem", "--set", "slots=0"], "above 0"),
        (["--linker", "nsem", "--set", "margin=nan"], "at least 0"),
    ],
)
def test_a_bad_option_gets_one_line_and_no_archive(cli, tmp_path, options, message):
    code, _, err = cli("add", SAMPLE, *options)
    assert (code, err.count("\n")) == (2, 1)
    assert message in err
    assert not (tmp_path / "news.db").exists()


def test_a_missing_extra_gets_one_line(tmp_path):
    script = "import sys; sys.modules['torch'] = None; from newsloom.cli import main; main()"
    command = [sys.executable, "-c", script, "add", SAMPLE, "--linker", "nsem"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "needs the 'neural' extra" in done.stderr
