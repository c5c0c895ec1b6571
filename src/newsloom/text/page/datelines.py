"""The grammar of what is run into the front of a sentence: datelines, stamps, credits, labels."""

import re

from newsloom.text.language import HAN
from newsloom.text.lexicon import any_of
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold

_PLACE = r"(?:[A-Z][A-Z.'’/&-]++,?\s?){1,4}(?:[A-Z][a-z]++\.?,?\s?){0,3}(?:\d\d?,?\s?(?:\d{4}\s)?)?"
_AGENCY = r"\(\s?(?:[A-Z\d][\w.,&/!'-]*+\s?){1,4}\)"
_DASH = r"(?:[—–―]+|-{2,}|-\s|:\s|(?<=\)\s)-(?=[A-Z]))"
_WIRE = f"(?i:{any_of('credits.wires', 'en')})"
# After a dash that opens an aside comes another that closes it, or a word in lower case.
_NO_ASIDE = r"(?=\s*[A-Z\d“\"'‘])(?!.*(?:[—–]|\ --?\ ))"
_ENGLISH = lazy_regex(
    rf"""(?:
        (?:[A-Z][\w.'’/-]*,?\ ){{0,5}}(?:\d{{1,2}},?\ (?:\d{{4}}\ )?)?
        (?:\({_WIRE}\)\s*{_DASH}|{_AGENCY}\s*{_DASH}{_NO_ASIDE})
      | (?:{_PLACE})?{_AGENCY}\s*(?:{_DASH}\s*)?(?=[A-Z“"])
      | (?:Ma?c)?(?=[A-Z.]{{3}}|[A-Z]{{2}}\ [A-Z]{{2}}){_PLACE}\s*
        (?:[—–―]+|-{{2,}}|-\s|•|>>|\|)(?=\s*[A-Z\d“"'‘$])
      | (?:[A-Z][a-z]+\.?,?\ ){{1,4}}(?:[A-Z][A-Z.]{{1,3}}\ )?(?:[—–]|--?)\s{_NO_ASIDE}
      | (?i:[a-z .,/]{{0,30}}+)\(\ ?{_WIRE}\ ?\)\s*{_DASH}?
      | [A-Z][a-z]+(?:\ [a-z]+)?,\ [a-z.]+\.\ (?:[—–]|--?)\s
      | (?:[A-Z]+\ )?UPDATED?\b[^a-z]{{0,30}}?(?:\ [—–|-]|:)\s
      | (?i:updated?|breaking(?:\ news)?|exclusive|(?:earlier|original|previous)(?:\ story)?)
        (?:[^:]{{0,12}}\d:\d\d[^:]{{0,14}})?\s?:\s
      | {any_of("sentence_edges.site_labels")}\s(?=[A-Z“"])
      | [(\[][^)\]]{{1,80}}[)\]]\s*{_DASH}?(?=\s*[A-Z“"])
      | [A-Z]{{4,}}(?:\ [A-Z]+)?(?:/[A-Z ]+)?[,:]?\s(?=(?:An?|The)\ [A-Za-z][a-z])
      | [A-Z][a-z]{{2,8}}\.?\ \d\d?(?:,\ \d{{4}}\s(?=(?:An?|The)\ )
                                 |(?:,\ \d{{4}})?(?:\ [—–-]+|:)\s{_NO_ASIDE})
      | [•·▪►■●*—–>\u200b\ufeff\ue000-\uf8ff-]+\s*(?=[A-Za-z“"])
    )\s*""",
    re.VERBOSE,
)
# A reporter's name has two or three characters, so its end shows only where another script starts.
_AFTER_WIRE = rf"(?![视话影力问])(?:\s*记者\s?[{HAN}]{{2,3}}(?=[\s\d\"]))?"
_WIRE_DATELINE = (
    rf"[{HAN}]{{1,4}}[社网线][{HAN}]{{0,10}}\d\d?月\d\d?日(?:[{HAN}]{{0,3}}专)?[电讯]{_AFTER_WIRE}"
)
# The Chinese patterns read folded text: Simplified, with half-width marks.
_CHINESE = lazy_regex(
    rf"""(?:
        [【\[][^】\]]{{1,60}}[】\]]
      | (?!.{{0,2}}据)[^,。!?;"]{{0,30}}?(?:[\d日专]电|讯|[日网]消息|日报道)
        (?:\s*\([^)]{{0,12}}(?:记者|编辑|通讯员|文/)[^)]{{0,40}}\)[:,]?
          |(?<=[日专][电讯])(?:[,:\s]+|(?=[(据\d]))
          |(?<=[报网]讯)[,:]?|(?<=消息)[,:\s]|(?<=报道)[:\s])
      | (?!.{{0,2}}据)(?:{_WIRE_DATELINE}|[{HAN}]{{0,6}}\d\d?月\d\d?日讯(?![问息])),?
      | (?:图源|图片来源):\s?[^\s,。]{{2,20}}\s(?=[{HAN}])
      | [^,。!?;"]{{0,16}}(?:截图|资料图|供图|\s[图摄])\s(?=[{HAN}]{{2}}[^。]*,)
      | [^,。!?;"]{{0,14}}(?<!记者)\([^)]{{0,16}}(?:记者|通讯员)[^)]{{0,30}}\):?
      | {any_of("sentence_edges.chinese_labels")}:
      | \(?[一二三四五六七八九十\d]{{1,2}}[)、](?=\s*[{HAN}])
      | \([^)]{{1,40}}\)
      | 记者\w{{2,4}}/\w{{2,6}}报[道导]
      | [●■◆★☉◎○▶►·•—\u00ad\u200b\ufeff]+
    )\s*""",
    re.VERBOSE,
)
# Each opens with one of a few characters, which lets the search skip ahead.
_INNER_ENGLISH = lazy_regex(
    rf"""[(/:.h_](?:
        (?<=\()\ ?{_WIRE}\ ?\)\s?{_DASH}
      | (?<=\()[^()]{{0,50}}(?:[Pp]hoto(?::|\ ?/|\ by)|Getty\ Images)[^()]{{0,60}}\)(?=\s+[A-Z“"])
      | (?<=/)\ ?(?i:getty\ images)(?=\ [A-Z“"])
      | (?<=\ h)ide\ caption\b
      | (?<=_)__+
      | (?<=\d:)\d\d\ [A-Z]{{1,2}}T(?=\ [A-Z]{{3}})
      | (?:(?<=\d{{4}}\ \d\d.)|(?<=\d{{4}}\ \d.)|(?<=\d{{4}},\ \d\d.)|(?<=\d{{4}},\ \d.))
        \d\d(?:\ ?[AaPp]\.?[Mm]\.?)?(?:\ [A-Z]{{1,2}}T)?(?=\ [A-Z][a-z ]|\ [A-Z.]{{2,8}}\ [a-z])
      | (?<=\d.)\d\d\ [A-Za-z ]{{2,8}},\ [A-Za-z]{{3,6}}day,\ \d\d?\ [A-Za-z]{{3,9}}\ \d{{4}}(?=\ )
    )\s*""",
    re.VERBOSE,
)
_INNER_CHINESE = lazy_regex(
    r"""[电讯图摄:](?:
        (?:(?<=\d日[电讯])|(?<=[报网]讯))\s*\([^)]{2,40}\)
      | (?<=\d日[电讯])[\s,]
      | (?<=日\d\d:)\d\d:\d\d(?![,许左])
      | (?<=[图摄])\)(?=\s*\d)
      | (?:(?<=-\d\d\ \d\d:)|(?<=\d日\ \d\d:))\d\d(?>(?::\d\d)?)(?![,、分在许左至:-])
        (?:\s*来源:\s?\S{2,16}(?=\s))?
    )\s*""",
    re.VERBOSE,
)
# After 据 ("according to") a dateline is a cited source, and part of the sentence.
_INNER_WIRE = lazy_regex(rf"[^据。]{{6,60}}?(?:{_WIRE_DATELINE}|讯\s(?=\d))[,\s]*")
# Folding is slow, so only sentences with one of the patterns' characters are folded.
_MAY_OPEN_CHINESE = lazy_regex(
    rf"[^{HAN}\d“]|.{{1,2}}[、）)]|[^，。]{{0,40}}?(?:[电電讯訊(（:：/／]|[图圖摄攝]\s|消息|[报報]道[：:\s])"
)
_MAY_PART_CHINESE = lazy_regex(r"[日报報网網][电電讯訊]|[讯訊]\s|[图圖摄攝][）)]|\d[:：]\d")
_SHORTEST_REST = 6
_SHORTEST_AFTER_INNER = 20
_LONGEST_FRONT, _LONGEST_CHINESE_FRONT = 500, 100


def front_matter(sentence: str, chinese: bool) -> int:
    """The length of the dateline or label that opens the sentence, or 0."""
    if chinese and not _MAY_OPEN_CHINESE.match(sentence):
        return 0
    pattern = _CHINESE if chinese else _ENGLISH
    match = pattern.match(_front(sentence, chinese))
    return match.end() if match and len(sentence) - match.end() >= _SHORTEST_REST else 0


def inner_matter(sentence: str, chinese: bool) -> int:
    """Where the words go on after a dateline, stamp or credit inside the sentence, or 0."""
    if chinese and not _MAY_PART_CHINESE.search(sentence, 0, _LONGEST_CHINESE_FRONT):
        return 0
    pattern = _INNER_CHINESE if chinese else _INNER_ENGLISH
    front = _front(sentence, chinese)
    match = pattern.search(front) or (chinese and _INNER_WIRE.match(front))
    return match.end() if match and len(sentence) - match.end() >= _SHORTEST_AFTER_INNER else 0


def _front(sentence: str, chinese: bool) -> str:
    return fold(sentence[:_LONGEST_CHINESE_FRONT]) if chinese else sentence[:_LONGEST_FRONT]
