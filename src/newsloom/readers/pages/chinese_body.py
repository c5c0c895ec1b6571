"""The headline and text of a Chinese page.

General extractors count words and commas, and so rate a list of headlines or a comment thread
as highly as the article. Here the article is the element with the most sentences directly in it,
close below the headline.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import accumulate
from typing import Any

from newsloom.readers.pages.blocks import Block
from newsloom.text.lexicon import any_of
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold

_PUNCTUATED = lazy_regex("[。，；！？]")
_ENDS_SENTENCE = lazy_regex(r"[。！？…!?；][”’」』\"）)]*$")
_BESIDE = lazy_regex(
    r"comment|cmt|reply|pinglun|recommend|related|sidebar|footer|copyright|disclaim", re.IGNORECASE
)
_SITE_NAMES = lazy_regex(r"\s*(?:[_|丨｜]|-{1,2}|—{1,2})\s*[^_|丨｜—，：？！“”-]{1,14}$")
_PAGE_NUMBERS = lazy_regex(r"(?:[【\[]?\d+[】\]]?\s*)+$")
_DAY = lazy_regex(r"\d{4}\D{1,2}\d\d?\D{1,2}\d")
_HEADINGS = ("h1", "h2", "h3")
_HALVING_DISTANCE = 400
"""Characters of other sentences between the headline and an element that halve its merit."""
_LEAST_CHARS = 15
_NOTE_CHARS = 60


def find_headline(blocks: Sequence[Block], titles: Sequence[str]) -> tuple[str, int | None]:
    """The headline and its line: the one that the page's declared titles say most nearly."""
    declared = [_letters(title) for title in titles if title]

    def merit(position: int) -> float:
        block = blocks[position]
        shown = _letters(block.text)
        if not 3 < len(shown) < 100:
            return 0
        shared = max((_shared(shown, title) for title in declared), default=0)
        if shared < 0.7 * len(shown) or shared < 4:
            # A title that is only the site's name says nothing against the first heading.
            return 4.5 * (block.element.tag == "h1" and not block.is_links and len(shown) > 7)
        return (
            shared * (1.5 if block.element.tag in _HEADINGS else 1) * (0.6 if block.is_links else 1)
        )

    best = max(range(len(blocks)), key=merit, default=None)
    bare = _without_site(next(filter(None, titles), ""))
    if best is None or not merit(best):
        return bare, None
    shown = blocks[best].text
    if merit(best) < len(_letters(bare)) / 2 and _letters(shown) in _letters(bare):
        return bare, None
    # A badge such as "exclusive" may share the heading.
    badged = len(bare) > 7 and shown.endswith(bare) and len(shown) - len(bare) < 4
    return bare if badged else shown, best


def heading_above(blocks: Sequence[Block], start: int) -> int | None:
    """A heading of any rank with a dated line between it and the text."""
    for at in reversed(range(max(start - 4, 0), start - 1)):
        block, between = blocks[at], blocks[at + 1 : start]
        ranked = re.fullmatch(r"h\d", block.element.tag) and len(block.text) > 7
        if ranked and not block.is_links and any(_DAY.search(each.text) for each in between):
            return at
    return None


def find_body(blocks: Sequence[Block], headline: int | None) -> list[int]:
    """The positions of the article's lines."""
    above = set() if headline is None else set(_lineage(blocks[headline].element))
    lineages = [list(_lineage(block.element)) for block in blocks]
    aside = {each for line in lineages for each in line if each not in above and _is_beside(each)}
    weights = [
        0 if at == headline else _weight(block) / (1 if aside.isdisjoint(line) else 20)
        for at, (block, line) in enumerate(zip(blocks, lineages, strict=True))
    ]
    members: dict[Any, list[int]] = {}
    for at, line in enumerate(lineages):
        for element in line:
            members.setdefault(element, []).append(at)
    holder = _densest(lineages, weights, members, headline)
    if holder is None:
        return []
    holder = _widened(holder, blocks, weights, members)
    aside -= set(_lineage(holder))
    inside = [at for at in members[holder] if aside.isdisjoint(lineages[at])]
    if headline in inside:
        inside = inside[inside.index(headline) + 1 :]
    return _trimmed([at for at in inside if not _is_furniture(blocks[at])], inside, blocks, weights)


def _densest(
    lineages: Sequence[list[Any]],
    weights: Sequence[float],
    members: dict[Any, list[int]],
    headline: int | None,
) -> Any:
    merits: Counter[Any] = Counter()
    first: dict[Any, int] = {}
    for at, (line, weight) in enumerate(zip(lineages, weights, strict=True)):
        if weight:
            # Wrappers around one line do not count as levels.
            holder = next((each for each in line if len(members[each]) > 1), line[0])
            merits[holder] += round(weight)
            first.setdefault(holder, at)
    before = [0, *accumulate(weights)]

    def merit(element: Any) -> float:
        distance = 0 if headline is None else before[first[element]] - before[headline]
        if headline is not None and members[element][-1] < headline:
            return merits[element] / 10
        return merits[element] / (1 + max(distance, 0) / _HALVING_DISTANCE)

    # A page that a script fills in has only a footer's sentences.
    return max((each for each in merits if merits[each] >= _LEAST_CHARS), key=merit, default=None)


def _widened(
    holder: Any, blocks: Sequence[Block], weights: Sequence[float], members: dict[Any, list[int]]
) -> Any:
    """An article may be cut into sections: go up while what is gained is more of the same."""
    for parent in list(_lineage(holder))[1:]:
        held = set(members[holder])
        gained = [at for at in members[parent] if at not in held]
        prose = sum(weights[at] for at in gained)
        others = sum(len(blocks[at].text) for at in gained if not weights[at])
        branch = next(each for each in _lineage(holder) if each.getparent() is parent)
        alike = branch.tag in ("section", "p", "blockquote", "li", "ul") or any(
            each is not branch
            and _kind(each) == _kind(branch)
            and any(weights[at] for at in members.get(each, ()))
            for each in parent
        )
        direct = sum(
            weights[at]
            for at in gained
            if parent in (blocks[at].element, blocks[at].element.getparent())
        )
        if prose > 2 * others and (alike or direct * 2 > prose > 50):
            holder = parent
        elif others > 100 or (prose and not alike):
            break
    return holder


def _trimmed(
    kept: list[int], inside: list[int], blocks: Sequence[Block], weights: Sequence[float]
) -> list[int]:
    """Up to the line that closes the article, if most of the text stands before one."""
    total, passed, end = sum(weights[at] for at in inside), 0.0, len(blocks)
    for at in inside:
        if passed * 2 > total and _opens_with("endings").match(fold(blocks[at].text[:20])):
            end = at
            break
        passed += weights[at]
    # Before the first sentence, a word or two is a button.
    start = next((at for at in kept if weights[at] or len(blocks[at].text) > 4), 0)
    return [at for at in kept if start <= at < end]


def _weight(block: Block) -> float:
    text = block.text
    if block.is_links or _is_furniture(block):
        return 0
    if "。" in text or _ENDS_SENTENCE.search(text):
        return len(text) - block.linked
    return len(text) / 3 if _PUNCTUATED.search(text) and len(text) > 20 else 0


def _is_furniture(block: Block) -> bool:
    text = block.text
    if block.is_links and not (len(text) > 30 and text.endswith("。")):
        return True
    if _ENDS_SENTENCE.search(text.rstrip("）)")) and "：" not in text[:8]:
        return False
    noted = len(text) < _NOTE_CHARS and _opens_with("notes").match(fold(text[:20]))
    return bool(noted or _PAGE_NUMBERS.match(text) or (len(text) < _NOTE_CHARS and is_byline(text)))


def is_byline(text: str) -> bool:
    return bool(re.search(r"\d{4}\D{1,2}\d\d?\D{1,2}\d\d?\D{0,3}\d\d:\d\d|\d.*[来來]源[:：]", text))


@cache
def _opens_with(section: str) -> re.Pattern[str]:
    after = r"(?:\W|为|$)" if section == "notes" else ""
    return re.compile(rf"\W{{0,3}}{any_of(f'chinese_pages.{section}')}{after}")


def _is_beside(element: Any) -> bool:
    named = f"{element.get('id', '')} {element.get('class', '')}"
    return element.tag == "aside" or (element.tag != "body" and bool(_BESIDE.search(named)))


def _kind(element: Any) -> tuple[str, str | None, bool]:
    """Equal for siblings that a template made alike. One with an id is one of a kind."""
    return element.tag, element.get("class"), element.get("id") is None


def _lineage(element: Any) -> Iterator[Any]:
    yield element
    yield from element.iterancestors()


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text[:300])


def _shared(one: str, other: str) -> int:
    if len(set(one) & set(other)) < 4:
        return 0
    return sum(
        run.size for run in SequenceMatcher(None, one, other).get_matching_blocks() if run.size > 1
    )


def _without_site(title: str) -> str:
    while (found := _SITE_NAMES.search(title)) and found.start() > 3:
        title = title[: found.start()]
    return title.strip()
