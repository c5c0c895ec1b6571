"""How many a sentence says are dead, injured or missing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from newsloom.text.language import has_han
from newsloom.text.lexicon import Language, any_of, word_labels, word_set
from newsloom.text.quantities.counted import counted_thing
from newsloom.text.quantities.finder import find_quantities
from newsloom.text.quantities.numerals import SMALL
from newsloom.text.quantities.quantity import Quantity
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold

_PERSON_MEASURES = ("", "人", "名", "位", "个", "例", "口")
_ONE = lazy_regex(
    r"(?<!no )(?<!the )(?<![\w-])(?:at least )?one(?![\w-]| of\b| another)|一(?=[名位])"
)
_PERSONS = ("者", "人员", "群众")
_REACH = 120


@dataclass(frozen=True, slots=True)
class Toll:
    quantity: Quantity
    outcome: str
    """dead, injured or missing."""
    group: str
    """Whom it counts, such as "soldiers"; "" for people in general."""
    partial: bool
    """Whether it counts only some of them: "including three children", 新增2例."""
    earlier: bool
    """Whether the sentence looks back at another time or incident."""


class _Grammar(NamedTuple):
    """Patterns for what stands before a figure end in `\\Z`; the others match right after it."""

    cue: re.Pattern[str]
    not_count: re.Pattern[str]
    verb_before: re.Pattern[str]
    total_before: re.Pattern[str]
    outcome_after: re.Pattern[str]
    part_before: re.Pattern[str]
    further: re.Pattern[str]
    grade: re.Pattern[str]
    earlier: re.Pattern[str]


@lru_cache(maxsize=4096)
def tolls(text: str) -> dict[str, float]:
    """Each outcome's whole toll, where the sentence gives one."""
    return {
        toll.outcome: toll.quantity.value
        for toll in reversed(find_tolls(text))
        if not toll.partial and toll.quantity.bound != "several"
    }


def find_tolls(text: str) -> list[Toll]:
    """Every count of casualties in one sentence, in order."""
    folded = fold(text)
    lang: Language = "zh" if has_han(folded) else "en"
    grammar = _grammar(lang)
    if not grammar.cue.search(folded):
        return []
    found: list[Toll] = []
    graded = []
    earlier = bool(grammar.earlier.search(folded))
    for quantity in _counts(text, folded, grammar):
        before = folded[max(0, quantity.start - _REACH) : quantity.start]
        after = grammar.outcome_after.match(folded, quantity.end)
        outcome = _outcome(grammar, before, after)
        partial = bool(grammar.part_before.search(before))
        if not outcome and partial and found and lang == "en":
            outcome = found[-1].outcome
        if not outcome:
            continue
        phrase = folded[quantity.end : after.end()] if after else ""
        # 2名伤者 speaks of two among the injured, as "two of the injured" does.
        partial |= phrase.startswith(" of ") or bool(
            after and folded.startswith(_PERSONS, after.end())
        )
        if grammar.grade.search(phrase):
            graded.append(len(found))
        # "Another 5" after the dead are all the injured, but on their own are an increase.
        if grammar.further.search(f"{before[-12:]}#{phrase}"):
            partial |= not found or any(toll.outcome == outcome for toll in found)
        thing = counted_thing(text, quantity)
        general = thing in word_set("tolls.people") or thing in word_set("tolls.after")
        found.append(Toll(quantity, outcome, "" if general else thing, partial, earlier))
    if sum(toll.outcome == "injured" for toll in found) > 1:
        for place in graded:
            found[place] = replace(found[place], partial=True)
    return found


def _counts(text: str, folded: str, grammar: _Grammar) -> Iterator[Quantity]:
    """The figures that could count people. A lone "one" is a figure only beside an outcome."""
    quantities = find_quantities(text)
    for one in _ONE.finditer(folded):
        if not any(each.start < one.end() and one.start() < each.end for each in quantities):
            unit = "" if one[0].isascii() else folded[one.end()]
            quantities.append(Quantity(one.start(), one.end() + len(unit), 1, unit=unit))
    for quantity in sorted(quantities, key=lambda each: each.start):
        is_count = quantity.kind == "count" and quantity.unit in _PERSON_MEASURES
        start, end = quantity.start, quantity.end
        around = f"{folded[max(0, start - 12) : start]}#{folded[end : end + 2]}"
        is_year = end - start == 4 and 1900 <= quantity.value < 2100
        if (
            is_count
            and not (is_year and not quantity.unit)
            and not grammar.not_count.search(around)
        ):
            yield quantity


def _outcome(grammar: _Grammar, before: str, after: re.Match[str] | None) -> str | None:
    verb = grammar.verb_before.search(before)
    # 3人死亡2人受伤 counts 2 injured, but "killed 3 wounded men" counts 3 dead.
    if after and not (verb and verb[1].isascii()):
        return word_labels("tolls.after")[after["outcome"]]
    if verb:
        return word_labels("tolls.before")[verb[1]]
    total = grammar.total_before.search(before)
    return word_labels("tolls.totals")[total[1]] if total else None


@cache
def _grammar(lang: Language) -> _Grammar:
    classes = ("after", "before", "totals", "part", "further", "grades", "earlier")
    words = {name: any_of(f"tolls.{name}", lang) for name in classes}
    patterns = _chinese_patterns(words) if lang == "zh" else _english_patterns(words)
    return _Grammar(*map(re.compile, patterns))


def _english_patterns(words: dict[str, str]) -> tuple[str, ...]:
    ends_phrase = "|".join(any_of(f"grammar.{c}") for c in ("prepositions", "conjunctions"))
    ends_phrase += f"|who|that|which|be|being|including|{'|'.join(SMALL)}"
    word = rf"(?: (?!(?:{ends_phrase})\b)[a-z][a-z.'-]*)"
    mark = "(?:,| -+| ?—)"
    aside = rf"(?:{mark} ?(?:including|among them|most(?:ly)?|many|all|both)\b[^.;]{{1,70}}?{mark})"
    passive = rf" (?:was|were|is|are|been|remains?){word}{{0,2}}?(?: shot and| to be)?"
    # In "two gunmen killed a guard" the figure counts the killers.
    object_ = rf" (?:{any_of('grammar.determiners')}|at least|more than|[0-9]+|one|two|three)\b"
    not_active = rf"(?:(?<!killed)(?<!injured)(?<!wounded)|(?!{object_}))"
    months = rf"{any_of('calendar.months')}|{any_of('calendar.short_months')}\.?"
    return (
        r"kill|dead|die[ds]?\b|death|injur|wound|hurt|missing|toll|fatalit|slain|perish|drown|lives"
        r"|bodies|unaccounted|search",
        rf"\b(?:{months}|no\.) #(?! p)|[/-]#|#[/-]|[0-9] ,#",
        rf"(?<!was )(?<!were )(?<!been )\b({words['before']}) "
        r"(?:another |a further |a total of |all |as many as )?\Z",
        rf"\b({words['totals']})\b[^;]{{0,90}}?"
        r"\b(?:to|at|of|reached|reaches|hits?|is|was|passed|passes|tops|now) \Z",
        rf"(?: of (?:the(?:m|se)?|those|whom)\b)?{word}{{0,3}}?{aside}?"
        rf"(?:(?P<passive>{word}?{passive})|{word}{{0,2}}?)"
        rf" (?P<outcome>{words['after']})\b(?(passive)|{not_active})",
        rf"\b{words['part']},? \Z",
        rf"\b{words['further']} #|# {words['further']}\b",
        rf"\b{words['grades']}\b",
        rf"\b{words['earlier']}\b|\bin (?:19|20)[0-9][0-9]\b",
    )


def _chinese_patterns(words: dict[str, str]) -> tuple[str, ...]:
    return (
        "[死亡难伤踪联]|丧[生命]|殒命|牺牲|去世|遇害|下落不明",
        r"#[月号时点·]|[·.]#",
        rf"({words['before']})(?:者|人员|病例)?[已共达增升至为有了到上加]{{0,4}}\Z",
        rf"({words['totals']})(?:[^0-9,。;]{{0,8}}[至到达为过]|已?)\Z",
        rf"(?:(?<=[人名位例个口])[^0-9,。、;和及与致造将把]{{0,9}}?)?(?P<outcome>{words['after']})"
        r"(?<!伤亡)(?<!死伤)(?![亡害刑率伤势情]|人数|[0-9]+[人例名](?![死受失重轻遇]))",
        rf"{words['part']}[^0-9。;]{{0,5}}\Z",
        rf"{words['further']}[^0-9,。;]{{0,4}}#",
        words["grades"],
        words["earlier"],
    )
