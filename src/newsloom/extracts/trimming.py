"""Find where a sentence proper starts and ends, inside datelines, labels and site names."""

import re

from newsloom.text.headlines import clean_headline
from newsloom.text.language import HAN, has_han

_PLACE = r"(?:[A-Z][A-Z.'’/&-]++,?\s?){1,4}(?:[A-Z][a-z]++\.?,?\s?){0,3}(?:\d\d?,?\s?(?:\d{4}\s)?)?"
_AGENCY = r"\(\s?(?:[A-Z\d][\w.&/!'-]*+\s?){1,4}\)"
_DASH = r"(?:[—–―]+|-{2,}|-\s|:\s)"
_ENGLISH_OPENING = re.compile(
    rf"""(?:
        (?:[A-Z][\w.'’/-]*,?\ ){{0,5}}(?:\d{{1,2}},?\ (?:\d{{4}}\ )?)?{_AGENCY}\s*{_DASH}
      | (?:{_PLACE})?{_AGENCY}\s*(?=[A-Z“"])
      | (?=[A-Z.]{{3}}|[A-Z]{{2}}\ [A-Z]{{2}}){_PLACE}\s*
        (?:[—–―]+|-{{2,}}|-\s|•|>>|\|(?!\ (?:[A-Z]\w+\ ){{2}}[A-Z]))
      | (?:[A-Z][a-z]+\.?,?\ ){{1,3}}?(?:[—–]|--)\s(?=(?:A|An|The|Police|President)\ )
      | (?i:[a-z .,]{{0,30}}\(\ ?(?:ap|reuters|cnn|afp|upi|cnnmoney)\ ?\))\s*{_DASH}?
      | (?i:updated?|breaking(?:\ news)?|exclusive|(?:earlier|original|previous)(?:\ story)?)
        (?:[^:]{{0,12}}\d:\d\d[^:]{{0,14}})?\s?:\s
      | (?i:advertisement|story\ highlights|read\ more|story\ continued\ below)\s(?!of|for|in|on)
      | [(\[][^)\]]{{1,80}}[)\]]\s*{_DASH}?(?=\s*[\w“"])
      | [A-Za-z][a-z]+(?:\ [a-z]+)?,\ [a-z.]+\.\ (?:[—–]|--?)\s
      | [A-Z]{{3,}}(?:[ ][A-Z]+)?(?:/[A-Z ]+,\s|[,:]?\s(?=(?:A|An|The)\ [A-Za-z][a-z]))
      | (?:[A-Z]{{8,}}|(?=.{{0,30}}[A-Z]{{6}})[A-Z']{{2,}}(?:\ [A-Z']{{2,}}){{1,5}})
        \ (?=[“"]|[A-Z][a-z])
      | (?:[A-Z][a-z]+\ )?[A-Z][a-z]+,\ (?:[A-Z][a-z]+\ ){{1,2}}(?:[—–]|--?)\s
        (?=[A-Z])(?!.*\ [—–-]\ )
      | [A-Z]{{3,4}}\ ?\d*\ News\ (?=(?:A|An|The|One|Two|Three|Police)\ )
      | [A-Z][a-z]{{2,}}\ [—–]\ (?=[A-Z][a-z]*\ [a-z])(?!.*[—–])
      | [A-Z]{{4,}}(?:/[A-Z]{{3,}}(?:\ [A-Z]{{3,}})?)+\ (?=[A-Z][a-z]*\ [a-z]{{3}})
      | (?:CLOSE|Close|SHARE|NEW:)\s(?=[A-Z])
      | [A-Z][a-z]{{2,8}}\.?\ \d\d?,\ \d{{4}}\s(?:[—–-]+\s)?(?=(?:A|An|The)\ )
      | [•·▪►■●*—–>-]+\s*(?=[A-Za-z“"])
    )\s*""",
    re.VERBOSE,
)
_CHINESE_OPENING = re.compile(
    rf"""(?:
        [【\[][^】\]]{{1,60}}[】\]]
      | (?!.{{0,2}}[据據])[^，。！？；“”]{{0,30}}?(?:\d日电|\d日電|[讯訊]|日消息|网消息|日报道)
        (?:\s*[（(][^）)]{{1,40}}[）)][：:，]?|[：:\s]+|(?<=[\d][日][电電讯訊])，?|(?<=[报网][讯])，?|(?<=消息)，)
      | [^，。！？；“”]{{0,14}}[（(][^）)]{{0,16}}(?:记者|記者|通讯员)[^）)]{{0,30}}[）)][：:]?
      | (?:原标题|原標題|摘要|导读|导语|提要|背景|核心提示|内容提要|背景|编者按|快讯)[：:]
      | [（(]?[一二三四五六七八九十\d]{{1,2}}[）)、](?=\s*[{HAN}])
      | [（(][^）)]{{1,40}}[）)]
      | [记記]者\w{{2,4}}[／/]\w{{2,6}}[报報][道导導]
      | (?:本[报台网]|特约)?(?:[记記]者|通讯员)\w{{2,4}}?(?:综合|编译)[报報][道导導][：，]?
      | 综合报道，?|事件(?:背景|回顾)(?:[：:]|(?=\d))
      | [●■◆★☉◎○▶►·•—\u00ad\u200b\ufeff]+
    )\s*""",
    re.VERBOSE,
)
_CHINESE_ENDING = re.compile(r"(?<=[。！？”])\s*[（(【][^）)】]{1,30}[）)】]$")
# Scraping often runs a caption's credit, or a dateline, into the sentence that follows.
_CREDITS = (
    *("getty images", "ap photo ", "hide caption", "read more ", "(ap)", "( ap )", "photo:"),
    *("(reuters)", "( reuters )", "(cnn)", "( cnn )", "associated press )", "___"),
)
_AFTER_CREDIT = re.compile(r"(?:(?<=photo:)[^)]{1,60}\)|(?<!photo:))[\s)_]*(?:[—–-]+\s*)?")
_AFTER_HEADLINE = re.compile(r"\s+(?=[A-Z].{40})|\s*(?=(?:\d\d?[月日]|据|近日|日前).{15})")
_HEADLINE_PARTS = re.compile("[，：！？ ]")
_AFTER_PART = re.compile(r"(?:\d\d?[月日]|据|近日|日前|在[^，]{4,30}后，).{15}")
_SHORTEST_PART = 8
_FRESH_START = re.compile(
    r" (?=[TA])(?<=[a-z]{3} )(?<!vitamin |fluenza )(?<!titis )(?<!class |grade )"
    r"(?<!type |plan |ries )(?:The|An?) [a-z]{3}.{40}"
)
_SHORTEST_REST = 6
_SHORTEST_AFTER_CREDIT = 40


def trim_sentence(text: str) -> tuple[int, int]:
    """The range of `text` that is left without its dateline, label, bullet or sign-off."""
    chinese = has_han(text)
    opening = _CHINESE_OPENING if chinese else _ENGLISH_OPENING
    start = 0 if chinese else _after_credits(text)
    while (match := opening.match(text, start)) and len(text) - match.end() >= _SHORTEST_REST:
        start = match.end()
    ending = _CHINESE_ENDING.search(text, start) if chinese else None
    return start, ending.start() if ending else len(text)


def trim_title(title: str) -> tuple[int, int]:
    """The range of a headline that is left without its label and its site's name."""
    headline = clean_headline(title)
    if headline not in title:
        headline = title.strip()
    return title.index(headline), title.index(headline) + len(headline)


def _after_credits(text: str) -> int:
    lowered, start = text.lower(), 0
    for credit in _CREDITS:
        if credit in lowered and len(lowered) == len(text):
            after = _AFTER_CREDIT.match(lowered, lowered.rindex(credit) + len(credit))
            if after and len(text) - after.end() >= _SHORTEST_AFTER_CREDIT:
                start = max(start, after.end())
    return start


def after_headline(text: str, headline: str) -> int:
    """Where the sentence starts, if a headline was run into it; otherwise 0."""
    place = text.find(headline) if len(headline) >= (12 if has_han(headline) else 30) else -1
    if place >= 0 and (glued := _AFTER_HEADLINE.match(text, place + len(headline))):
        return glued.end()
    part = "" if headline.isascii() else _HEADLINE_PARTS.split(headline)[-1]
    if len(part) >= _SHORTEST_PART and text.startswith(part) and _AFTER_PART.match(text, len(part)):
        return len(part)
    glued = _FRESH_START.search(text, 20, 300)
    return glued.start() + 1 if glued and text.count('"', 0, glued.start()) % 2 == 0 else 0
