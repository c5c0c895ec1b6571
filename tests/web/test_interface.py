import re
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from newsloom.render.interface import interface

SAID = re.compile(r"""\b_\((["'])(.+?)\1[,)]""")
COUNTED = re.compile(r"""\bcount\([^"()]+, "(\w+)"\)""")
PLACEHOLDER = re.compile(r"\{[^}]*\}")


def test_every_wording_in_a_template_has_a_chinese_one():
    written = "".join(path.read_text("utf-8") for path in Path(files("newsloom")).rglob("*.html"))
    wanted = {english for _, english in SAID.findall(written)}
    wanted |= {f"{{n}} {noun}s" for noun in COUNTED.findall(written)}
    assert len(wanted) > 100
    assert wanted - interface("zh").translations.keys() == set()


def test_no_wording_has_two_translations():
    seen = {}
    for catalogue in (files("newsloom.render") / "strings" / "zh").iterdir():
        for english, chinese in tomllib.loads(catalogue.read_text("utf-8")).items():
            assert seen.setdefault(english, chinese) == chinese


def test_translations_keep_their_placeholders():
    for english, chinese in interface("zh").translations.items():
        assert sorted(PLACEHOLDER.findall(english)) == sorted(PLACEHOLDER.findall(chinese))


@pytest.mark.parametrize(
    ("start", "end", "english", "chinese"),
    [
        ("2025-03-04", "2025-03-04", "4 Mar 2025", "2025年3月4日"),
        ("2025-03-04", "2025-03-09", "4–9 Mar 2025", "2025年3月4日至9日"),
        ("2024-12-30", "2025-01-02", "30 Dec 2024 – 2 Jan 2025", "2024年12月30日至2025年1月2日"),
        (None, None, "Undated", "日期不详"),
    ],
)
def test_periods_read_naturally(start, end, english, chinese):
    assert (interface("en").days(start, end), interface("zh").days(start, end)) == (
        english,
        chinese,
    )


def test_a_time_is_shown_only_if_the_source_gave_one():
    moment = interface("en").moment
    assert moment("2025-03-04") == "4 Mar 2025"
    assert moment("2025-03-04T09:05:00") == "4 Mar 2025 09:05"
    assert moment("2025-03-04T09:05:00+08:00") == "4 Mar 2025 09:05 +08:00"
