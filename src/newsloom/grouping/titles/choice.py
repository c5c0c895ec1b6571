"""Titles: an event takes its best headline, and a storyline is named for its affair."""

import re
from collections import Counter
from collections.abc import Sequence

from newsloom.grouping.titles.affairs import name_affair
from newsloom.models import Article, Elements, Event
from newsloom.text.headlines import clean_headline
from newsloom.text.language import detect_language, has_han
from newsloom.text.names.credits import blank_chinese_credits, without_english_credits
from newsloom.text.sentences import split_sentences
from newsloom.text.tokens import fold, squeeze, terms

__all__ = ["clean_headline", "event_title", "storyline_title"]

_UNTITLED = "Untitled"
_LEAD_CHARS = 160
_MOST_EVENTS = 80
# A Chinese character says about as much as three letters.
_HAN_WIDTH = 3
_GOOD_LENGTHS = range(30, 100)
_LONGEST_MADE_TITLE = 120
_CLAUSE_END = re.compile(r"(?<!\d)[,;，；：]| [-–—] ")
_BAIT = re.compile(
    r"[?!？！…]|\.\.\.|^(?:why|how|what|here)\b|\b(?:you|your|we|our|my|things to know|takeaways)\b"
    r"|震惊|竟|真相|惊人|速看|背后|内幕|网友|泪目|揭秘|盘点|到底|究竟|终于|你|我[^国军]|最新|[评谈][^判]"
)
_SIDE_PIECE = re.compile(
    r"(?:opinion|op-ed|column|editorial|analysis|insight|factbox|timeline|instant view|explainer"
    r"|text|watch|video|live)\b[ \d]*[:|-]",
    re.IGNORECASE,
)


def event_title(articles: Sequence[Article]) -> str:
    """The plainest of the headlines that say what the event's reports agree on."""
    titled = [article for article in articles if article.title.strip()]
    if len(titled) == 1:
        return clean_headline(titled[0].title)
    members = titled or articles
    headlines = [clean_headline(member.title) or _from_opening(member.text) for member in members]
    if len(set(headlines)) <= 1:
        return "".join(headlines[:1]) or _UNTITLED
    leads = [member.text[:_LEAD_CHARS] for member in members]
    merits = [_merit(member.title) for member in members]
    return _most_central(headlines, leads, merits) or _UNTITLED


def storyline_title(events: Sequence[Event], elements: Elements) -> str:
    """The affair's name, such as "Facebook IPO", or failing that its most central headline."""
    if len(events) <= 1:
        return events[0].title if events else _UNTITLED
    coverage: Counter[str] = Counter()
    for event in events:
        coverage[event.lang] += event.articles
    lang = max(coverage, key=coverage.__getitem__)
    members = [event for event in events if event.lang == lang]
    members = members[:: -(-len(members) // _MOST_EVENTS)]
    headlines = [event.title for event in members]
    weights = [max(event.articles, 1) ** 0.5 for event in members]
    return name_affair(headlines, weights, elements, lang) or _most_central(
        headlines,
        [""] * len(members),
        [w**0.5 * _merit(h) for w, h in zip(weights, headlines, strict=True)],
    )


def _merit(headline: str) -> float:
    return 0.5 if _SIDE_PIECE.match(headline) else 1.0


def _most_central(headlines: list[str], leads: list[str], merits: list[float]) -> str:
    said = [dict.fromkeys(terms(headline)) for headline in headlines]
    in_leads = [set(terms(lead)) for lead in leads]
    in_headline = Counter(term for found in said for term in found)
    in_lead = Counter(term for found in in_leads for term in found)

    def worth(index: int) -> float:
        # A headline's own lead vouches for it too: clickbait shares little with its lead.
        support = sum(in_headline[term] - 1 + 0.5 * in_lead[term] for term in said[index])
        agreement: float = (support + 0.5) / (len(said[index]) + 3) ** 0.6
        return agreement * merits[index] * _plainness(headlines[index])

    return headlines[max(range(len(headlines)), key=worth)]


def _plainness(headline: str) -> float:
    length = len(headline) * (_HAN_WIDTH if has_han(headline) else 1)
    fit = min(1, length / _GOOD_LENGTHS.start, _GOOD_LENGTHS.stop / max(length, 1))
    return fit * 0.55 ** len(_BAIT.findall(fold(headline))) * (0.6 if headline.isupper() else 1)


def _from_opening(text: str) -> str:
    """The first real sentence, less its dateline, cut at a clause if it is long."""
    if detect_language(text) == "zh":
        kept = zip(text, fold(text), blank_chinese_credits(fold(text)), strict=True)
        opening, width = "".join(char for char, was, now in kept if was == now), _HAN_WIDTH
    else:
        opening, width = without_english_credits(text), 1
    sentences = split_sentences(opening) or [text]
    real = (sentence for sentence in sentences if len(sentence) * width >= _GOOD_LENGTHS.start)
    sentence = clean_headline(next(real, squeeze(sentences[0]))).rstrip("。")
    if sentence.endswith(".") and sentence[-2:-1].islower():
        sentence = sentence[:-1]
    room = _LONGEST_MADE_TITLE // width
    if len(sentence) <= room:
        return sentence
    if ends := [end.start() for end in _CLAUSE_END.finditer(sentence, room // 2, room)]:
        return sentence[: ends[-1]]
    return (sentence[:room] if width > 1 else sentence[:room].rsplit(" ", 1)[0]) + "…"
