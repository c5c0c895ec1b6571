"""A line that does nothing but say who wrote the text."""

from newsloom.text.language import HAN
from newsloom.text.lexicon import any_of
from newsloom.text.regexes import lazy_regex

_NAME = r"[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){0,3}"
_BY = f"(?:by|{any_of('credits.by')})"
_ENGLISH = rf"{_BY}:? {_NAME}(?:(?:,|,? and| ?[|/]) {_NAME}){{0,5}}"
_ROLE = rf"(?:[{HAN}]{{0,8}}(?:{any_of('credits.reporters')}|作者)|{any_of('credits.roles')}|文|图)"
_CHINESE = rf"(?:{_ROLE}[ :：/|丨]+(?:[{HAN}]{{2,4}}(?:[ 、]+|(?![{HAN}]))){{1,5}}){{1,3}}"
_BYLINE = lazy_regex(rf"(?:{_ENGLISH})|{_CHINESE}")
_LONGEST = 100


def is_byline(line: str) -> bool:
    """Stricter than the credits that an article loses, since a line that passes goes unread."""
    words = " ".join(line.split()).strip("*_()（）【】□ ")
    return len(words) <= _LONGEST and bool(_BYLINE.fullmatch(words))
