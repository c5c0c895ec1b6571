"""Choose the headline that best stands for a group of articles."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from newsloom.models import Article
from newsloom.text.headlines import clean_headline
from newsloom.text.language import detect_language, has_han
from newsloom.text.names.credits import blank_chinese_credits, without_english_credits
from newsloom.text.page import Kind, read_pages
from newsloom.text.sentences import split_sentences
from newsloom.text.tokens import fold, squeeze, terms

UNTITLED = "Untitled"
_LEAD_CHARS = 160
# The page model costs too much to be asked about every pair of reports.
_FEWEST_JUDGED = 4
_MOST_JUDGED, _JUDGED_CHARS = 8, 400
_OPINION = 0.3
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
    ranked = ranked_headlines(articles)
    report = first_report(ranked) if len(ranked) >= _FEWEST_JUDGED else None
    return report or next(iter(ranked), UNTITLED)


def ranked_headlines(articles: Sequence[Article]) -> dict[str, Article]:
    """Each headline with an article that bears it, the plainest and most central first."""
    members = [article for article in articles if article.title.strip()] or articles
    headlines = [
        clean_headline(member.title) or _from_opening(member.text) or UNTITLED for member in members
    ]
    if len(set(headlines)) <= 1:
        return dict(zip(headlines[:1], members, strict=False))
    ranked: dict[str, Article] = {}
    worths = _worths(headlines, members)
    for index in sorted(range(len(members)), key=lambda index: -worths[index]):
        ranked.setdefault(headlines[index], members[index])
    return ranked


def first_report(ranked: Mapping[str, Article]) -> str | None:
    """The first headline that is not an opinion piece's, if one is near the top."""
    for headline, article in islice(ranked.items(), _MOST_JUDGED):
        (page,) = read_pages([article], depth=_JUDGED_CHARS)
        if page.kinds[Kind.OPINION] < _OPINION:
            return headline
    return None


def _merit(headline: str) -> float:
    return 0.5 if _SIDE_PIECE.match(headline) else 1.0


def _worths(headlines: list[str], members: Sequence[Article]) -> list[float]:
    said = [dict.fromkeys(terms(headline)) for headline in headlines]
    in_leads = [set(terms(member.text[:_LEAD_CHARS])) for member in members]
    in_headline = Counter(term for found in said for term in found)
    in_lead = Counter(term for found in in_leads for term in found)

    def worth(index: int) -> float:
        # A headline's own lead vouches for it too: clickbait shares little with its lead.
        support = sum(in_headline[term] - 1 + 0.5 * in_lead[term] for term in said[index])
        agreement: float = (support + 0.5) / (len(said[index]) + 3) ** 0.6
        return agreement * _merit(members[index].title) * _plainness(headlines[index])

    return [worth(index) for index in range(len(headlines))]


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
