import re
from pathlib import Path

import newsloom

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_group_is_repeated_possessively():
    """Python before 3.11.5, as in Debian 12, matches those wrongly. `(?>(?:...)*)` is sound."""
    assert POSSESSIVE_GROUP.search("(?:ab){2,}+")
    files = Path(newsloom.__file__).parent.rglob("*.py")
    assert [each.name for each in files if POSSESSIVE_GROUP.search(each.read_text("utf-8"))] == []
