"""Scores learned from labels that come for free: a sentence's place, its repeats, its section."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.sparse import vstack

from newsloom.models import Article
from newsloom.text.language import has_han
from newsloom.text.page.judging import section_features
from newsloom.text.page.layout import Pieces, collect_pieces, lone_pieces
from newsloom.text.tokens import terms
from page.corpus import is_held_out, outlet, read_rows
from page.fitting import fit_linear, gram_rows

_DEPTH, _CHINESE_DEPTH = 1500, 700
_MOST_ROWS = 50_000
_LEAST_REPEATS = 3
_FINISHED = re.compile(r"[.。][\"”]?$")
_CREDIT = re.compile(
    r"\s*\(?(?:Credit:|REUTERS/|AP Photo|Photo(?:graph)?(?::| by| courtesy)|Getty Images)"
    r"|\s*\([\w .'-]+/[\w .'-]+\)|\s{0,2}[^。，\n]{0,24}?(?:摄|供图|/图)(?=[\s）)]|\Z)"
    r"|\s{0,2}（?(?:图源|图片来源|新华社发|[^。，\n]{2,8} 图)"
)
_CAPTION = re.compile(
    r"^(?:[▲△↑]|图为|这是.{0,30}拍摄的|FILE ?[-–:]|Image caption)|（[左右中前后][一二三]?）|资料图"
    r"|, (?:left|right|center),|\((?:L|R|C|left|right)\)|file photo"
)
_CHINESE_OPINION = re.compile("评论|[社快时短锐热微网]评|专栏|观察员")
_ROUNDUP = re.compile(
    r"联播快讯|[早晚午]报[｜丨|：】]|早知道|要闻|(?i:briefing|round-?up|things to know|playbook)"
)


def weak_scores(data: Path, corpus: dict[str, Article]) -> dict[str, np.ndarray]:
    """Each score's weights. Held-out outlets take no part."""
    articles = [article for key, article in corpus.items() if not is_held_out(key, article)]
    entries = read_rows(data / "developments/current_events.jsonl.xz", 3)
    everything = [*map(_shortened, articles), *(Article(text=row["text"]) for row in entries)]
    pieces = collect_pieces(everything)
    rows = vstack(list(gram_rows(pieces))).tocsr()
    random = np.random.default_rng(0)
    weights = {}
    for name, sides in _contrasts(everything, len(articles), pieces).items():
        yes, no = (random.permutation(np.flatnonzero(side))[:_MOST_ROWS] for side in sides)
        print(f"{name}: {len(yes)} against {len(no)}", flush=True)
        labels = np.arange(len(yes) + len(no)) < len(yes)
        weights[name] = fit_linear(rows[np.concatenate([yes, no])], labels, strength=0.3)
    weights["run together"] = _run_together(pieces, random)
    return weights


def _run_together(pieces: Pieces, random: np.random.Generator) -> np.ndarray:
    """Tell a lead from the same lead with its headline glued on."""
    titles = random.permutation(np.flatnonzero(pieces.headline[:-3]))[: _MOST_ROWS // 2]
    glued, plain = [], []
    for at in titles.tolist():
        title, *following = pieces.texts[at : at + 4]
        if lead := next(filter(_FINISHED.search, following), None):
            plain.append(lead)
            glued.append(title + ("" if has_han(title) else " ") + lead)
    rows = vstack(list(gram_rows(lone_pieces(glued + plain)))).tocsr()
    return fit_linear(rows, np.arange(rows.shape[0]) < len(glued), strength=0.3)


def _shortened(article: Article) -> Article:
    """Its opening and its last lines, where the furniture is."""
    depth = _CHINESE_DEPTH if has_han(article.text[:99]) else _DEPTH
    text, ending = article.text[:depth], article.text[depth:][-depth // 4 :].partition("\n")[2]
    if len(text) < len(article.text):
        text = text[: max(text.rfind(". "), text.rfind("。"), text.rfind("\n")) + 1]
    return replace(article, text=f"{text}\n{ending}")


def _contrasts(
    articles: list[Article], news: int, pieces: Pieces
) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each score, the pieces that should score high and those that should score low."""
    page, text = pieces.page, ~pieces.headline
    repeated = _repeated(articles, pieces)
    caption = text & np.array(
        [
            bool(_CAPTION.search(words) or _CREDIT.match(articles[at].text, end))
            for words, at, (_, end) in zip(pieces.texts, page, pieces.spans, strict=True)
        ]
    )
    finished = np.array([_FINISHED.search(words[-2:]) is not None for words in pieces.texts])
    prose = text & finished & ~repeated & ~caption
    rank, is_news = pieces.before(prose), page < news
    titles = [article.title for article in articles]
    opinion = section_features(articles)["opinion section"] | _matching(_CHINESE_OPINION, titles)
    opinion, roundup = opinion[page], _matching(_ROUNDUP, titles)[page]
    report = prose & is_news & ~opinion
    chinese = np.array([len(words.encode()) > 2 * len(words) for words in pieces.texts])
    opens = pieces.breaks > 0
    contrasts = {
        "encyclopedic": (prose & ~is_news & (rank == 0), report & ~chinese),
        "repeated": (repeated & text, text & is_news & ~repeated),
        "captioned": (caption, prose & is_news),
        "titled": (pieces.headline, text & is_news),
        "opinion": (opinion & ~repeated, is_news & ~opinion),
        "digest": (roundup, is_news & ~roundup),
    }
    contrasts["repeated chinese"] = tuple(side & chinese for side in contrasts["repeated"])
    for name, language in (("english", report & ~chinese), ("chinese", report & chinese)):
        contrasts[f"lead {name}"] = (language & (rank == 0), language & (rank > 0))
        contrasts[f"opens {name}"] = (language & (rank > 0) & opens, language & (rank > 0) & ~opens)
    return contrasts


def _matching(pattern: re.Pattern[str], titles: list[str]) -> np.ndarray:
    return np.array([pattern.search(title) is not None for title in titles])


def _repeated(articles: list[Article], pieces: Pieces) -> np.ndarray:
    """Whether an outlet has the same words under several headlines that share nothing."""
    sites = [outlet(article) for article in articles]
    titles = defaultdict(set)
    keys = [(sites[at], words) for at, words in zip(pieces.page, pieces.texts, strict=True)]
    for at, key in zip(pieces.page, keys, strict=True):
        titles[key].add(articles[at].title)
    repeated = {key for key, seen in titles.items() if _are_unrelated(seen)}
    return np.array([key in repeated for key in keys])


def _are_unrelated(titles: set[str]) -> bool:
    """Reports of one affair repeat each other's sentences too, but share their headlines' words."""
    if len(titles) < _LEAST_REPEATS:
        return False
    counts = Counter(term for title in titles for term in set(terms(title)))
    return max(counts.values(), default=0) <= len(titles) / 3
