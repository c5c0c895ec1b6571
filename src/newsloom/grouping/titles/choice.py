"""Choose the headline that best stands for a group of articles.

Groups come many at once, since the page model costs little for each text and much for each call.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from newsloom.models import Article
from newsloom.text.headlines import clean_headline
from newsloom.text.language import detect_language, has_han
from newsloom.text.names.credits import blank_chinese_credits, without_english_credits
from newsloom.text.page import Kind, read_pages, read_sentences
from newsloom.text.sentences import split_sentences
from newsloom.text.tokens import fold, squeeze, terms

UNTITLED = "Untitled"
_LEAD_CHARS = 180
_MOST_JUDGED, _JUDGED_CHARS = 8, 400
_OPINION = 0.3
# A headline this sure to stand alone is a report's, so its text need not be read.
_PLAINLY_A_REPORT = 0.9
# How much better than the headline in use another must be to replace it.
_MARGIN = 2
# A Chinese character says about as much as three letters.
_HAN_WIDTH = 3
_GOOD_LENGTHS = range(30, 100)
_LONGEST_MADE_TITLE = 120
_CLAUSE_END = re.compile(r"(?<!\d)[,;，；：]| [-–—] ")


class Choice(NamedTuple):
    headline: str
    is_opinion: bool
    """Whether all the leading headlines were those of opinion pieces. A lone one is not judged."""


class _Contender(NamedTuple):
    headline: str
    article: Article
    alone: float


def headline_of(article: Article) -> str:
    return clean_headline(article.title) or _from_opening(article.text) or UNTITLED


def choose_headlines(
    groups: Sequence[Sequence[Article]], formers: Sequence[str | None] = ()
) -> list[Choice]:
    """For each group, the plainest of the headlines that say what its reports agree on.

    `formers` are the groups' titles so far, if they should stay where they can.
    """
    members = [[each for each in group if each.title.strip()] or group for group in groups]
    headlines = [[headline_of(each) for each in group] for group in members]
    chosen = [Choice(found[0] if found else UNTITLED, False) for found in headlines]
    contested = [at for at, found in enumerate(headlines) if len(set(found)) > 1]
    if not contested:
        return chosen
    # A label such as "Analysis:" is cut from the title, but tells against it.
    texts = [
        squeeze(article.title) or headline
        for at in contested
        for article, headline in zip(members[at], headlines[at], strict=True)
    ]
    alone = (sentence.alone for sentence in read_sentences(texts, headlines=True))
    ranked = {
        at: _ranked(
            [*map(_Contender, headlines[at], members[at], alone)], formers[at] if formers else None
        )
        for at in contested
    }
    for at, choice in _first_reports(ranked).items():
        chosen[at] = choice
    return chosen


def _first_reports(ranked: dict[int, list[_Contender]]) -> dict[int, Choice]:
    """Each round reads the next contender of every group that has shown only opinion so far."""
    chosen = {at: Choice(found[0].headline, True) for at, found in ranked.items()}
    for turn in range(_MOST_JUDGED):
        due = {
            at: each[turn] for at, each in ranked.items() if chosen[at].is_opinion and each[turn:]
        }
        unsure = [at for at, each in due.items() if each.alone < _PLAINLY_A_REPORT]
        pages = read_pages([due[at].article for at in unsure], depth=_JUDGED_CHARS)
        for at, page in zip(unsure, pages, strict=True):
            if page.kinds[Kind.OPINION] >= _OPINION:
                del due[at]
        chosen.update((at, Choice(each.headline, False)) for at, each in due.items())
    return chosen


def _ranked(contenders: list[_Contender], former: str | None) -> list[_Contender]:
    """Each headline once, the plainest and most central first."""
    said = [dict.fromkeys(terms(each.headline)) for each in contenders]
    in_headline = Counter(term for found in said for term in found)
    in_lead = Counter(term for each in contenders for term in set(terms(_lead(each))))

    def worth(index: int) -> float:
        headline, _, alone = contenders[index]
        # A headline's own lead vouches for it too: clickbait shares little with its lead.
        support = sum(in_headline[term] - 1 + 0.5 * in_lead[term] for term in said[index])
        agreement: float = (support + 0.5) / (len(said[index]) + 3) ** 0.6
        length = len(headline) * _width(headline)
        fit = min(1, length / _GOOD_LENGTHS.start, _GOOD_LENGTHS.stop / length)
        return agreement * fit * alone * (_MARGIN if headline == former else 1)

    ranked: dict[str, _Contender] = {}
    for index in sorted(range(len(contenders)), key=worth, reverse=True):
        ranked.setdefault(contenders[index].headline, contenders[index])
    return list(ranked.values())


def _lead(contender: _Contender) -> str:
    return contender.article.text[: _LEAD_CHARS // _width(contender.headline)]


def _width(text: str) -> int:
    return _HAN_WIDTH if has_han(text) else 1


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
