"""Take the labels of wires and the decoration of sites off a headline."""

import re

from newsloom.text.language import HAN, has_han
from newsloom.text.regexes import lazy_regex
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import squeeze

_LONGEST_HEADLINE = 400
_MAY_BE_DECORATED = lazy_regex(r"[-–—|｜丨_:：【\[(（»]")
_LABELS = (
    "updated?|wrapup|rpt|refile|corrected|correction|brief|exclusive|breaking(?: news)?|just in"
    "|developing|urgent|alert|analysis|insight|factbox|timeline|explainer|feature|preview"
    "|interview|instant view|special report|column|opinion|op-ed|editorial|commentary|watch"
    "|video|photos?|pictures|live(?: updates| blog)?|(?:the )?latest|highlights|snap analysis"
)
_CHINESE_LABELS = (
    "原[标標][题題]|[视視][频頻]|[组組高清][图圖]|快[讯訊]|[独獨]家|突[发發]|最新|重磅|[刚剛]{2}"
    "|直播|[现現][场場]|[关關]注|[滚滾][动動]|[双雙][语語]|最新消息|最新[进進]展|速看|快看"
)
_LEADING_LABEL = lazy_regex(
    rf"(?:(?i:{_LABELS})(?: \d+)?(?:\s*[:|]|\s+[-–—]+\s)|(?:{_LABELS.upper()})(?: \d+)?-"
    rf"|(?:{_CHINESE_LABELS})[:：！!-]|[{HAN}]{{2,4}}网-|【[^】]{{1,24}}】|\[[^\]]{{1,16}}\])\s*"
)
_TRAILING_LABEL = lazy_regex(
    rf"\s*(?:[(\[](?i:{_LABELS})(?: ?\d+)?[)\]]|【[^】]{{1,12}}】"
    r"|[(（\[](?:[组組附多]?[图圖]|[视視][频頻]|全文|[图圖]文|\d)[)）\]])$"
)
_BAR = lazy_regex(rf"\s*[|｜丨]\s*|(?<=[{HAN}？！”）])_+| » ")
_DASH = lazy_regex(r" (?:[-–—]|--|::) ")
_CHINESE_SITE = lazy_regex(
    r"\s*[-–—]+\s*(?:[^\s\-–—，：]{0,8}(?:[网網报報]|新[闻聞]|在[线線]|[频頻]道|中心|客户端|[财財][经經])"
    r"|(?:[^,，]{1,8},){2,}[^,]{0,8})$"
)
_SITE_WORD = lazy_regex(
    r"\w\.(?:com|net|org|co|tv)\b|\b(?:News|TV|Times|Post|Tribune|Herald|Journal|Gazette|Daily"
    r"|Reuters|Bloomberg|[KW][A-Z]{2,3}\d*|(?:ABC|CBS|NBC|FOX|Fox|CNN|BBC) ?\d*)\b"
)
_WHOLLY_BRACKETED = lazy_regex(r"【([^【】]+)】")


def clean_headline(title: str) -> str:
    """The headline alone, on one line. A title that is nothing but labels is left as it is."""
    title = squeeze(title)
    if len(title) > _LONGEST_HEADLINE or not _MAY_BE_DECORATED.search(title):
        return title
    headline = _without_site(_main_part(title))
    while label := _LEADING_LABEL.match(headline) or _TRAILING_LABEL.search(headline):
        rest = headline[: label.start()] + headline[label.end() :]
        if len(rest) < 4:
            break
        headline = rest
    bracketed = _WHOLLY_BRACKETED.fullmatch(headline)
    return (bracketed[1] if bracketed else headline).strip() or title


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
