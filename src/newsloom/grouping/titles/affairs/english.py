"""An English affair's name: its subject, then the noun for what is going on."""

import re
from collections import defaultdict
from collections.abc import Iterator

from newsloom.grouping.titles.affairs.headlines import Headlines, Subject
from newsloom.models import Elements
from newsloom.text.keywords import is_keyword
from newsloom.text.names.lexicon import lexicon
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import fold, terms

Phrase = tuple[str, ...]

_NOUNS = """
abduction accident acquisition agreement allegations ambush appeal arrest assassination assault
attack audit auction bailout ban bankruptcy battle bid bill blackout blast blaze blockade bombing
boycott breach breakup budget buyback buyout campaign case ceasefire clashes closure collapse
collision confirmation conflict controversy convention coup crackdown crash crisis cuts cyberattack
cyclone deal death debate default derailment disappearance disaster dispute divorce downgrade
drought earnings earthquake election embargo epidemic eruption evacuation execution exit explosion
feud fight fine fire flood flooding floods fraud funeral hack hearing hearings heatwave hijacking
homicide hurricane impeachment indictment inquest inquiry invasion investigation ipo kidnapping
killing killings landslide launch lawsuit layoffs leak leaks listing lockdown lockout loss losses
massacre meeting merger murder murder-suicide negotiations nomination offensive offer outage
outbreak overhaul pandemic pardon plan plot primary probe protest protests quake race raid rally
rampage recall recession recount referendum reform rescue resignation restructuring results revolt
riot riots robbery row ruling sale sanctions scandal settlement shooting shootings shootout
shortage shutdown siege slaying spill spinoff stabbing standoff storm strike strikes summit
takeover talks tariffs theft tornado tour treaty trial truce tsunami turnaround typhoon unrest
uprising verdict visit vote walkout war wedding wildfire wildfires
"""
_AFFAIRS = frozenset(_NOUNS.split())
# Headline words that point to one of those nouns.
_POINTERS = {
    word: noun
    for noun, words in {
        "shooting": "shot shoots gunfire gunshot gunman gunned",
        "stabbing": "stabbed stabs",
        "lawsuit": "sues sued suit",
        "takeover": "buy buys acquire acquires",
        "merger": "merge merges",
        "recall": "recalls recalled",
        "resignation": "resigns resigned quits",
        "death": "dies died",
        "probe": "probes probing investigates",
        "settlement": "settle settles",
        "bankruptcy": "bankrupt",
        "kidnapping": "kidnapped abducted",
        "indictment": "indicted",
        "crash": "crashes crashed",
    }.items()
    for word in words.split()
}
_BETWEEN_TWO = frozenset(("deal", "merger", "takeover", "bid", "dispute", "talks", "war", "summit"))
_NAME_A_LONG_AFFAIR = frozenset(
    (
        "bailout",
        "bankruptcy",
        "collapse",
        "fraud",
        "ipo",
        "probe",
        "scandal",
        "takeover",
        "trial",
        "war",
    )
)
_DONE_TO_SOMEONE = frozenset(("shooting", "stabbing", "killing", "murder", "death", "kidnapping"))
_VICTIM = re.compile(r"\b\d{1,2}-(?:year|month)-old\b|\b(?:toddler|baby|teen|boy|girl|child)\b")
# The share of headlines that must hold the noun. A long affair's headlines are more varied.
_LEAST_SHARE, _LEAST_SHARE_IF_LONG, _LONG_HOLDERS = 0.22, 0.08, 4
_FEWEST_FOR_THEMES = 50
_TOKEN = re.compile(r"(?:[a-z]\.){2,}|\w+(?:[-&]\w+)*|\S")


def english_name(headlines: Headlines, elements: Elements) -> str | None:
    subjects = headlines.subjects(elements)
    if not subjects:
        return None
    named = {word for subject in subjects for word in _TOKEN.findall(fold(subject.name))}
    phrase = _recurring_phrase(headlines, named, elements.keywords)
    if phrase is None:
        return _subject_and_topic(headlines, subjects[0], elements)
    subject = _both_sides(subjects) if phrase[-1] in _BETWEEN_TWO else subjects[0].name
    if phrase == ("deal",) and subject == subjects[0].name:
        return _subject_and_topic(headlines, subjects[0], elements)
    name = " ".join([subject, *(_spelling(word, headlines) for word in phrase)])
    if subjects[0].type == "location" and len(phrase) == 1 and phrase[0] in _DONE_TO_SOMEONE:
        victims = [victim for text in headlines.folded for victim in _VICTIM.findall(text)]
        if len(victims) >= max(2, len(headlines.folded) / 2):
            victim = max(victims, key=lambda victim: (victim[0].isdigit(), victims.count(victim)))
            name += f" of {victim}" if victim[0].isdigit() else f" of a {victim}"
    return name


def _recurring_phrase(
    headlines: Headlines, named: set[str], keywords: tuple[str, ...]
) -> Phrase | None:
    holders: dict[Phrase, set[int]] = defaultdict(set)
    for index, headline in enumerate(headlines.folded):
        for phrase in _phrases(_TOKEN.findall(headline), named):
            holders[phrase].add(index)
    listed = " ".join(keywords).lower().split()
    worths = {
        phrase: headlines.share(held) * (1.5 if phrase[0] in listed else 1)
        for phrase, held in holders.items()
        if len(phrase) == 1 and (len(held) > 1 or phrase[0] in listed[:2])
    }
    noun = max(worths, key=worths.__getitem__, default=None)
    if noun is None:
        return None
    recurs = len(holders[noun]) >= _LONG_HOLDERS and noun[0] in _NAME_A_LONG_AFFAIR
    if worths[noun] < (_LEAST_SHARE_IF_LONG if recurs else _LEAST_SHARE):
        return None
    enough = max(2, 0.2 * len(holders[noun]))
    longer = [p for p, held in holders.items() if p[-1] == noun[0] and len(held) >= enough]
    return max(longer, key=lambda phrase: (len(phrase), len(holders[phrase])), default=noun)


def _phrases(words: list[str], named: set[str]) -> Iterator[Phrase]:
    """Each noun that can name an affair, alone and with the words that qualify it."""
    for end, word in enumerate(words):
        if word in named:
            continue
        if word in _POINTERS:
            yield (_POINTERS[word],)
        elif word in _AFFAIRS and not _reads_as_verb(words, end, named):
            yield (word,)
            for start in range(end - 1, max(end - 3, -1), -1):
                if words[start] in named or not _qualifies(words[start]):
                    break
                yield tuple(words[start : end + 1])


def _reads_as_verb(words: list[str], index: int, named: set[str]) -> bool:
    before, after = words[index - 1 : index], words[index + 1 : index + 2]
    if before in (["to"], ["may"], ["will"], ["could"]):
        return True
    return words[index] in ("cuts", "strikes", "protests", "leaks") and (
        not named.isdisjoint(before) or not named.isdisjoint(after)
    )


def _qualifies(word: str) -> bool:
    if word.endswith(("al", "ic", "ar", "ive", "-by")) and word not in STOPWORDS:
        return True
    return is_keyword(word) and (not word.endswith("s") or word.endswith(("ss", "ns", "ts")))


def _both_sides(subjects: list[Subject]) -> str:
    first = subjects[0]
    for other in subjects[1:3]:
        together = len(first.holders & other.holders)
        distinct = other.name not in first.name and first.name not in other.name
        alike = (other.type == "location") == (first.type == "location")
        if alike and distinct and together >= max(2, 0.4 * len(first.holders)):
            return f"{first.name}–{other.name}"
    return first.name


def _subject_and_topic(headlines: Headlines, subject: Subject, elements: Elements) -> str | None:
    """Where no noun names the affair, a recurring phrase may: "Acme insider trading"."""
    long = len(headlines.folded) >= _FEWEST_FOR_THEMES
    if headlines.share(subject.holders) < (0.25 if long else 0.4):
        return None
    for phrase in elements.keywords:
        holders = headlines.holding(phrase)
        distinct = set(terms(phrase)).isdisjoint(terms(subject.name))
        if " " in phrase and distinct and len(holders) >= max(3, 0.15 * len(headlines.folded)):
            return f"{subject.name} {phrase}"
    # No one day's headline can stand for dozens of events, so two themes do.
    themes: list[str] = []
    for word in elements.keywords if long else ():
        fresh = set(terms(word)).isdisjoint(terms(" ".join([subject.name, *themes])))
        if fresh and len(headlines.holding(word)) > 2:
            themes.append(word)
    return f"{subject.name}: {themes[0]} and {themes[1]}" if len(themes) > 1 else None


def _spelling(word: str, headlines: Headlines) -> str:
    """Lower case for an ordinary word; otherwise as a headline writes it, as in "IPO"."""
    holders = headlines.holding(word)
    if lexicon("en").lowercase.get(word, 10) > 2 or not holders:
        return word
    start = headlines.folded[min(holders)].index(word)
    return headlines.written[min(holders)][start : start + len(word)]
