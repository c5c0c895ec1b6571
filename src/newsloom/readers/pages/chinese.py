"""A Chinese page's article, with the date and outlet that such pages print and seldom declare."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from typing import Any

from newsloom.readers.dates import read_date
from newsloom.readers.outlets import is_own_name, known_outlet, printed_credit, site_of
from newsloom.readers.pages.blocks import Block, page_blocks
from newsloom.readers.pages.chinese_body import find_body, find_headline, heading_above
from newsloom.readers.pages.declarations import declared_date, declared_url, meta_values
from newsloom.text.language import HAN, detect_language, has_han
from newsloom.text.lexicon import word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_CLOCK = r"(?:\s*(\d\d?:\d\d(?::\d\d)?))?"
_PRINTED_DATE = lazy_regex(rf"((?:19|20)\d\d)\s*[年/.-]\s*(\d\d?)\s*[月/.-]\s*(\d\d?)日?{_CLOCK}")
_YEARLESS_DATE = lazy_regex(r"(?<![\d-])(\d\d)-(\d\d)\s*(\d\d:\d\d)")
_SCRIPT_TIME = lazy_regex(
    r"""\b(?:ct|create_?time|publish_?time|pub_?time)["']?\s*[=:]\s*["']?"""
    r"""(1\d{9}|20\d\d-[\d: -]{5,14})""",
    re.IGNORECASE,
)
_LINK_DATE = lazy_regex(r"/(20\d\d)[-/]?([01]\d)[-/]?([0-3]\d)(?!\d)")
_RIGHTS = lazy_regex(r"(?i)copyright|©|all rights.*|版[权權]所有.*|[\d-]{4,}")
_TITLE_END = lazy_regex(rf"[_|丨｜—-]\s*([^_|丨｜—-]*[{HAN}][^_|丨｜—-]*?)\s*(?:[_|-][ -~]*)?$")
_BEIJING = timezone(timedelta(hours=8))
_NEARBY_LINES = 8
_NAME_CHARS = 16


def is_chinese(page: Any) -> bool:
    shown = page.xpath("//body//text()[not(ancestor::script or ancestor::style)]")
    longest = sorted((text.strip() for text in shown), key=len, reverse=True)[:8]
    return (
        has_han("".join(longest))
        and detect_language(" ".join(text[:50] for text in longest)) == "zh"
    )


def chinese_fields(page: Any, url: str | None) -> dict[str, Any] | None:
    blocks, meta = page_blocks(page), meta_values(page)
    tab = squeeze(page.findtext(".//title") or "")
    title, headline = find_headline(blocks, [meta.get("og:title", ""), tab])
    body = find_body(blocks, headline)
    if not body:
        return None
    # Then the page's title names only the site.
    if (headline is None or headline > body[0]) and (
        at := heading_above(blocks, body[0])
    ) is not None:
        title, headline = blocks[at].text, at
    start = (
        max(body[0] - _NEARBY_LINES, 0) if headline is None or headline > body[0] else headline + 1
    )
    byline = blocks[start : body[0]][: 3 * _NEARBY_LINES]
    above = blocks[max(start - 4, 0) : start][::-1]
    around = [*byline, *above, *blocks[body[-1] + 1 :][:3]]
    nearby = [block.text for block in around if len(block.text) < 120 and block.text != title]
    url = url or declared_url(page)
    credit = next(filter(None, map(printed_credit, nearby)), None)
    source = _outlet(page, url, tab.replace(title, ""), byline) or credit
    source = source or _rights_holder(blocks[body[-1] + 1 :]) or _account(byline, linked=True)
    return {
        "title": title,
        "text": "\n\n".join(blocks[at].text for at in body if blocks[at].text != title),
        "date": _date(page, nearby, url),
        "source": source or site_of(url),
        "url": url,
        "credit": credit if credit != source else None,
    }


def _date(page: Any, nearby: Sequence[str], url: str | None) -> str | None:
    declared = declared_date(page)
    printed = next(filter(None, map(_printed_date, nearby)), None)
    if declared:  # A declared day may have its time printed.
        is_finer = printed and printed.startswith(read_date(declared) or "")
        return printed if is_finer else declared
    if printed:
        return printed
    # Without its year in the byline, the page's other dates have to agree with it.
    others = [date for value in meta_values(page).values() if (date := _printed_date(value))]
    for found in filter(None, map(_YEARLESS_DATE.search, nearby)):
        if year := next(
            (each[:4] for each in others if each[5:10] == f"{found[1]}-{found[2]}"), None
        ):
            return f"{year}-{found[1]}-{found[2]}T{found[3]}"
    if stamp := next(filter(None, map(_SCRIPT_TIME.search, page.xpath("//script/text()"))), None):
        is_seconds = stamp[1].isdigit()
        return (
            datetime.fromtimestamp(int(stamp[1]), _BEIJING).isoformat() if is_seconds else stamp[1]
        )
    in_link = _LINK_DATE.search(url or "")
    return read_date("-".join(in_link.groups())) if in_link else meta_values(page).get("dateupdate")


def _printed_date(text: str) -> str | None:
    found = _PRINTED_DATE.search(text)
    return read_date(f"{found[1]}-{found[2]}-{found[3]} {found[4] or ''}") if found else None


def _outlet(page: Any, url: str | None, tab: str, byline: Sequence[Block]) -> str | None:
    """`tab` is what the page's title has beside the headline."""
    meta = meta_values(page)
    site = site_of(url) or _linked_site(page)
    named = meta.get("og:site_name", "")
    if not word_set("outlets.platforms").isdisjoint((site, named)) or page.xpath(
        "//*[@id='js_content']"
    ):
        return page.xpath("normalize-space(//*[@id='js_name'])") or _account(byline, linked=False)
    ending = _TITLE_END.search(tab)
    holder = squeeze(_RIGHTS.sub("", meta.get("copyright", "")))
    names = (name for name in (named, ending and ending[1], holder) if name and _is_name(name))
    return known_outlet(site) or next(names, None)


def _account(byline: Sequence[Block], *, linked: bool) -> str | None:
    """On a platform, the name that stands first under the headline."""
    lines = (block.text for block in byline[:2] if block.is_links or not linked)
    words = (word for line in lines for word in line.split()[:2])
    return next((word for word in words if _is_name(word) and len(word) > 2), None)


def _rights_holder(below: Sequence[Block]) -> str | None:
    notices = (block.text for block in below if re.search("©|版[权權]所有", block.text))
    holders = (squeeze(_RIGHTS.sub("", notice)).strip("。. ") for notice in notices)
    return next((name for name in holders if has_han(name) and _is_name(name)), None)


def _linked_site(page: Any) -> str | None:
    """A saved page has lost its address, but most of its links lead home."""
    links = page.xpath("//a/@href | //link/@href")
    sites = Counter(filter(None, (site_of(str(link)) for link in links if "//" in link)))
    site, count = sites.most_common(1)[0] if sites else (None, 0)
    return site if count > 2 and count * 2 > sites.total() else None


def _is_name(text: str) -> bool:
    fits = 1 < len(text) <= _NAME_CHARS and not re.search(r"\d\d[-:/年]|[:：，。]", text)
    return fits and is_own_name(text)
