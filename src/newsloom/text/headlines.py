"""Take the labels of wires and the decoration of sites off a headline."""

import re
from functools import lru_cache

from newsloom.text.language import HAN, has_han
from newsloom.text.lexicon import any_of
from newsloom.text.regexes import lazy_regex
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import squeeze

_LONGEST_HEADLINE = 400
_MAY_BE_DECORATED = lazy_regex(r"[-–—|｜丨_:：【\[(（»]")
_LABELS, _CHINESE_LABELS = any_of("headlines.labels", "en"), any_of("headlines.labels", "zh")
_LEADING_LABEL = lazy_regex(
    rf"(?:(?i:{_LABELS})(?: \d+)?(?:\s*[:|]|\s+[-–—]+\s)|(?:{_LABELS.upper()})(?: \d+)?-"
    rf"|(?:{_CHINESE_LABELS})[:：！!-]|[{HAN}]{{2,4}}网-|【[^】]{{1,24}}】|\[[^\]]{{1,16}}\])\s*"
)
_TRAILING_LABEL = lazy_regex(
    rf"\s*(?:[(\[](?i:{_LABELS})(?: ?\d+)?[)\]]|【[^】]{{1,12}}】"
    rf"|[(（\[](?:{any_of('headlines.enclosures')}|\d)[)）\]])$"
)
_BAR = lazy_regex(rf"\s*[|｜丨]\s*|(?<=[{HAN}？！”）])_+| » ")
_DASH = lazy_regex(r" (?:[-–—]|--|::) ")
_CHINESE_SITE = lazy_regex(
    rf"\s*[-–—]+\s*(?:[^\s\-–—，：]{{0,8}}{any_of('headlines.site_endings')}"
    r"|(?:[^,，]{1,8},){2,}[^,]{0,8})$"
)
_SITE_WORD = lazy_regex(
    rf"\w\.(?:com|net|org|co|tv)\b|\b(?:{any_of('headlines.site_words')}"
    rf"|[KW][A-Z]{{2,3}}\d*|{any_of('credits.networks')} ?\d*)\b"
)
_WHOLLY_BRACKETED = lazy_regex(r"【([^【】]+)】")


@lru_cache(maxsize=1024)  # Several steps ask for each headline of a batch.
def clean_headline(title: str) -> str:
    """The headline alone, on one line. A title that is nothing but labels is left as it is."""
    title = squeeze(title)
    if len(title) > _LONGEST_HEADLINE or not _MAY_BE_DECORATED.search(title):
        return title
    headline = _without_site(_main_part(title))
    while label := _LEADING_LABEL.match(headline) or _trailing_label(headline):
        rest = headline[: label.start()] + headline[label.end() :]
        if len(rest) < 4:
            break
        headline = rest
    bracketed = _WHOLLY_BRACKETED.fullmatch(headline)
    return (bracketed[1] if bracketed else headline).strip() or title


def _trailing_label(headline: str) -> re.Match[str] | None:
    return _TRAILING_LABEL.search(headline) if headline.endswith(tuple(")]】）")) else None


def _main_part(title: str) -> str:
    """Of the parts between bars, the first that is long enough to be the headline."""
    parts = _BAR.split(title)
    if len(parts) == 1:
        return title
    longest = max(map(len, parts))
    enough = 0.75 * longest if has_han(title) else min(longest, 28)
    sections = [part for part in parts if len(part) >= enough]
    if len(parts[0].split()) > 2 and _SITE_WORD.search(sections[0]):
        return parts[0]
    return sections[0]


def _without_site(title: str) -> str:
    if has_han(title):
        site = _CHINESE_SITE.search(title, 4)
        title = title[: site.start()] if site else title
    head, *tails = _DASH.split(title)
    leads = len(head) <= 6 if has_han(head) else _SITE_WORD.search(head) and _is_site(head)
    if tails and leads and len(tails[0]) > 1.4 * len(head):
        title = title[title.index(tails[0], len(head)) :]
        head, *tails = _DASH.split(title)
    if len(head.split()) < 3 and not has_han(head):
        return title
    for dash, tail in zip(_DASH.finditer(title), tails, strict=True):
        if _is_site(tail):
            return title[: dash.start()]
    return title


def _is_site(tail: str) -> bool:
    if has_han(tail):
        return len(tail) <= 8
    words = tail.removeprefix("The ").split()
    if not words or (words[0].islower() and "." not in words[0]):
        return False
    plain = [word for word in words if word.islower() and word.isalpha() and word not in STOPWORDS]
    if _SITE_WORD.search(tail):
        is_slogan = "weather" in tail.lower()
        return (len(plain) < 2 or is_slogan) and words[0].lower() not in STOPWORDS
    is_clause = any(re.split("['’]", word)[0].lower() in STOPWORDS for word in words)
    return len(words) <= 3 and not plain and not is_clause and not tail[0].isdigit()
