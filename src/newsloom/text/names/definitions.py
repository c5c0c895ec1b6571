"""Spellings that a text gives in brackets after a name: tickers, acronyms and translations."""

from collections.abc import Iterator, Sequence

from newsloom.text.language import HAN
from newsloom.text.lexicon import any_of
from newsloom.text.names.keys import TICKER, spelling_key
from newsloom.text.names.reading import Referent
from newsloom.text.regexes import lazy_regex

_READ = 900
_BRACKET = lazy_regex(
    r"[(（] ?(?:"
    rf"(?:{any_of('names.exchanges')} ?[:：] ?(?P<listed>[A-Z0-9]{{1,6}})"
    r"|(?P<coded>[A-Z0-9]{1,6})[a-z]?\. ?[A-Z]{1,2}|(?P<numbered>[036]\d{5}))[ ,，)）]"
    rf"|(?:以下|下文|下)?(?:简称|簡稱|称|稱)为?[:：]?[“\"「]?(?P<called>[{HAN}\w]{{2,10}})[”\"」]?[)）,，]"
    r"|(?P<latin>[A-Z][A-Za-z&.' -]{1,30})[)）])"
)
_COMPANY_FORM = lazy_regex(
    rf"(?:[ ,.]|['’]s?|{any_of('names.company_forms')}|{any_of('firms.chinese_forms')}){{0,12}}"
)
_NAME_REACH = 80


def defined_forms(text: str, referents: Sequence[Referent]) -> Iterator[tuple[Referent, str, str]]:
    """Each referent that a bracket follows, with the spelling in it and that spelling's key."""
    for bracket in _BRACKET.finditer(text, 0, _READ):
        referent = _name_before(text, bracket.start(), referents)
        if referent is None or bracket.lastgroup is None:
            continue
        written = bracket[bracket.lastgroup]
        if bracket.lastgroup not in ("called", "latin"):
            if referent.kind != "location":
                referent.kind, referent.incorporated = "organization", True
                yield referent, written, TICKER + written.lower()
        elif _is_other_spelling(written, referent, called=bracket.lastgroup == "called"):
            yield referent, written, spelling_key(written)


def _name_before(text: str, end: int, referents: Sequence[Referent]) -> Referent | None:
    """The longest that stands just before, company forms aside."""
    nearest, best = None, (0, 0)
    for each in referents:
        start = text.rfind(each.name, max(end - _NAME_REACH, 0), end)
        if start >= 0 and (reach := (start + len(each.name), len(each.name))) > best:
            nearest, best = each, reach
    return nearest if nearest and _COMPANY_FORM.fullmatch(text, best[0], end) else None


def _is_other_spelling(written: str, referent: Referent, *, called: bool) -> bool:
    """A bracket may as well hold a party, a country, or "the company"."""
    key = spelling_key(written)
    if len(key) < 2 or key == referent.key:
        return False
    if called:
        return key[:2] in referent.key[:-2] or key[0] == referent.key[0] or key.isascii()
    if not referent.key.isascii():
        return referent.kind != "location"
    letters = iter(referent.key)
    is_acronym = sum(map(str.isupper, written)) > 1 and " " not in written
    return (
        referent.kind != "person"
        and is_acronym
        and key[0] == referent.key[0]
        and all(letter in letters for letter in key)
    )
