"""What a figure counts: the "homes" of "40 flooded homes", the 房屋 of 40间受损房屋."""

from functools import lru_cache

from newsloom.text.language import HAN
from newsloom.text.lexicon import word_list, word_set
from newsloom.text.quantities.finder import find_quantities
from newsloom.text.quantities.quantity import Quantity
from newsloom.text.regexes import lazy_regex
from newsloom.text.tagging import tagged
from newsloom.text.tokens import fold, stem

_NOUN_PHRASE = lazy_regex(
    r"(?: of (?:the|its|their|his|her)| of)?((?: (?:u\.s\.|[a-z][\w'-]*)){1,4})"
)
_CHINESE_PHRASE = lazy_regex(f"[{HAN}]{{1,10}}")
_NUMERAL = lazy_regex(
    r"(?<![\d.:,])(?!(?:19|20)\d\d)\d+(?:[.,]\d+)?(?![\d:年月日号时点分]|[ -]year| [ap]\.m)"
    rf"|\b(?:{'|'.join(word_list('numbers.ones')[2:11])})\b(?!-)"
)
_SMALLEST_BARE_SUM = 10_000


def counted_thing(text: str, quantity: Quantity) -> str:
    """The folded noun that a count is of, or "" if none follows it."""
    if quantity.kind != "count":
        return ""
    after = fold(text[quantity.end : quantity.end + 60])
    if quantity.unit in ("人", "人次"):
        return "人"
    if chinese := _CHINESE_PHRASE.match(after):
        return _chinese_head(chinese[0], measured=bool(quantity.unit))
    phrase = _NOUN_PHRASE.match(after)
    if not phrase:
        return ""
    cased = text[quantity.end + phrase.start(1) : quantity.end + phrase.end(1)].split()
    # In "two Goldman Sachs traders" the name only qualifies the noun.
    words = [word for word in cased if word.islower()] if cased[-1].islower() else []
    if not words or words[0] in word_set("grammar") or words[0] in word_set("tense"):
        words = phrase[1].split()
    return _english_head(words, single=quantity.value == 1)


def may_be_money(text: str, quantity: Quantity) -> bool:
    """Whether it is a sum, or a large figure with neither unit nor noun, as in 六千万收购."""
    return quantity.kind == "money" or (
        quantity.kind == "count"
        and quantity.value >= _SMALLEST_BARE_SUM
        and not (quantity.unit or counted_thing(text, quantity))
    )


@lru_cache(maxsize=4096)
def figures(text: str) -> tuple[tuple[str, float], ...]:
    """Each figure's measure, such as "money USD" or "count home", and its value."""
    found = []
    for quantity in find_quantities(text):
        thing = stem(counted_thing(text, quantity))
        measure = " ".join(filter(None, (quantity.kind, thing or quantity.unit)))
        found.append((measure, quantity.value))
    return tuple(found)


def written_numbers(text: str) -> set[str]:
    """The numbers as they are written, without those of dates and times. Quick, and rough."""
    return set(_NUMERAL.findall(text.lower()))


def _english_head(words: list[str], *, single: bool) -> str:
    """The first plural of the noun phrase, or else its last word."""
    head = ""
    for word in words:
        if word in word_set("grammar.irregular_plurals"):
            head = word
            continue  # "Police officers" are officers.
        is_verb = word.endswith("ed") or word in word_set("tense")
        if word in word_set("grammar") or word in word_set("tense.auxiliaries"):
            break
        if word.endswith("s") and not word.endswith(("ss", "ous", "'s")) and not single:
            return head if head == "people" else word
        if head in word_set("grammar.irregular_plurals") or (is_verb and head):
            break
        if not (is_verb or word in word_set("stopwords")):
            head = word
    return head


def _chinese_head(phrase: str, *, measured: bool) -> str:
    """The last of the first run of nouns. After a measure word, modifiers may come first."""
    head = ""
    for place, (word, tag) in enumerate(tagged(phrase)):
        if tag[0] == "n":
            head = word
        elif head or not (
            tag[0] in "abj" or word == "的" or (measured and not place and tag[0] == "v")
        ):
            break
    return head
