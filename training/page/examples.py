"""The labelled articles as training sees them, with variants for what the corpus has little of."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from newsloom.models import Article
from newsloom.text.language import has_han
from newsloom.text.page.datelines import front_matter
from page.grafts import Part, credited_pages, grafted_pages, joined_page
from page.labelled import Example, Labelled

_INVENTED = Path(__file__).with_name("invented.txt")
_BEYOND_LABELS, _LEAST_READ = 500, 1500
_LOWERED_ONE_IN = 4
_SHORTENED_SHARE = 0.5
_ROUNDUPS, _ITEMS = 20, 8
_INVENTED_COPIES, _FRONTS_OF_A_FORM = 3, 8


def training_pages(corpus: dict[str, Article], pages: list[Labelled]) -> list[Example]:
    """Every page, and lower-cased, shortened and made-up variants."""
    real = [(page, _labelled_part(corpus[page.key], page)) for page in pages]
    english, chinese = ([pair for pair in real if _is_chinese(pair[1]) == zh] for zh in (0, 1))
    random = np.random.default_rng(0)
    examples = real + [_lowered(*pair) for pair in english[::_LOWERED_ONE_IN]]
    examples += filter(None, (_shortened(*pair, random) for pair in real))
    examples += filter(None, (_headline_as_text(*pair) for pair in chinese[::2]))
    for language in (english, chinese):
        leads = [
            (page.key, article.title, article.text[start:end])
            for page, article in language
            for start, end, code in page.pieces[:2]
            if code == "a"
        ]
        examples += _roundups(leads, random)
        fronts = _fronts(language, language is chinese)
        examples += _with_invented(leads, fronts, language is chinese, random)
        examples += grafted_pages(language, language is chinese, random)
    return [*examples, *credited_pages(english, random)]


def _is_chinese(article: Article) -> bool:
    return has_han(article.text[:99])


def _labelled_part(article: Article, page: Labelled) -> Article:
    end = max((end for _, end, _ in page.pieces), default=0) + _BEYOND_LABELS
    return replace(
        article, text=article.text[: max(end, _LEAST_READ // (1 + _is_chinese(article)))]
    )


def _lowered(page: Labelled, article: Article) -> Example:
    """As in Multi-News: no title, one line, and a capital only where a sentence opens."""
    letters = [letter.lower()[0] for letter in article.text.replace("\n", " ")]
    for start, _, _ in page.pieces:
        letters[start] = article.text[start]
    return replace(page, kind="-"), replace(article, text="".join(letters), title="")


def _shortened(page: Labelled, article: Article, random: np.random.Generator) -> Example | None:
    """As in a feed or a user's own text: up to three sentences, often with no title."""
    chosen = [piece for piece in page.pieces if piece[2] in "aspud"][: random.integers(1, 4)]
    if not chosen or chosen[-1][2] == "d" or random.random() > _SHORTENED_SHARE:
        return None
    text, spans = "", []
    for start, end, code in chosen:
        spans.append((len(text), len(text) + end - start, code))
        text += article.text[start:end] + ("" if _is_chinese(article) else " ")
    title = article.title if random.random() < 0.4 else ""
    return Labelled(page.key, "-", "-", spans), Article(text=text.strip(), title=title)


def _headline_as_text(page: Labelled, article: Article) -> Example | None:
    """With a full stop and no title above it, a plain Chinese headline is a short sentence."""
    if page.headline != "a" or not article.title.isalnum():
        return None
    text = f"{article.title}。"
    return Labelled(page.key, "-", "-", [(0, len(text), "a")]), Article(text=text)


def _roundups(leads: list[tuple[str, str, str]], random: np.random.Generator) -> Iterator[Example]:
    """Real round-ups are rare, so more are made from the leads of unrelated reports."""
    for number in range(_ROUNDUPS):
        items = [leads[at] for at in random.choice(len(leads), _ITEMS, replace=False)]
        text = "\n".join(f"{title}\n{lead}" if number % 2 else lead for _, title, lead in items)
        key, title, _ = items[0]
        yield Labelled(key, "m", "-", []), Article(text=text, title=title)


def _fronts(examples: list[Example], chinese: bool) -> list[Part]:
    """The labelled datelines and labels that were cut off the front of a sentence."""
    fronts = [
        (article.text[start : start + length], code)
        for page, article in examples
        for start, end, code in page.pieces
        if code in "dh"
        and (length := front_matter(article.text[start : end + 60], chinese)) >= end - start
    ]
    # A few of each closing mark, or the wires' datelines would drown the other forms.
    forms = defaultdict(list)
    for front in fronts:
        forms[front[0].rstrip()[-1]].append(front)
    return [front for form in forms.values() for front in form[:_FRONTS_OF_A_FORM]]


def _with_invented(
    leads: list[tuple[str, str, str]],
    fronts: list[Part],
    chinese: bool,
    random: np.random.Generator,
) -> Iterator[Example]:
    """Each invented sentence beside real leads; the body ones also alone and after real fronts."""
    for line in _INVENTED.read_text("utf-8").splitlines():
        if line.startswith("#") or has_han(line) != chinese:
            continue
        chosen = [leads[at] for at in random.integers(len(leads), size=_INVENTED_COPIES)]
        key = chosen[0][0]  # One key keeps the copies in one fold.
        for _, title, lead in chosen:
            code, sentence = line[0], line[2:].format(title=title)
            parts = [(lead, "-"), (sentence, code)]
            yield joined_page(key, title, parts[::-1] if code == "c" else parts, "\n")
            if code not in "cf":
                yield joined_page(key, "", parts[1:], "")
                yield joined_page(key, "", [fronts[random.integers(len(fronts))], parts[1]], "")
