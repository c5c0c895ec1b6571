"""The grammar of what is run into the front of a sentence: datelines, stamps, credits, labels."""

import re

from newsloom.text.language import HAN

_PLACE = r"(?:[A-Z][A-Z.'’/&-]++,?\s?){1,4}(?:[A-Z][a-z]++\.?,?\s?){0,3}(?:\d\d?,?\s?(?:\d{4}\s)?)?"
_AGENCY = r"\(\s?(?:[A-Z\d][\w.&/!'-]*+\s?){1,4}\)"
_DASH = r"(?:[—–―]+|-{2,}|-\s|:\s)"
_WIRE = r"(?i:ap|reuters|cnn|afp|upi|cnnmoney|bloomberg|xinhua)"
# After a dash that opens an aside comes another that closes it, or a word in lower case.
_NO_ASIDE = r"(?=\s*[A-Z\d“\"'‘])(?!.*(?:[—–]|\ --?\ ))"
_ENGLISH = re.compile(
    rf"""(?:
        (?:[A-Z][\w.'’/-]*,?\ ){{0,5}}(?:\d{{1,2}},?\ (?:\d{{4}}\ )?)?
        (?:\({_WIRE}\)\s*{_DASH}|{_AGENCY}\s*{_DASH}{_NO_ASIDE})
      | (?:{_PLACE})?{_AGENCY}\s*(?:{_DASH}\s*)?(?=[A-Z“"])
      | (?=[A-Z.]{{3}}|[A-Z]{{2}}\ [A-Z]{{2}}){_PLACE}\s*
        (?:[—–―]+|-{{2,}}|-\s|•|>>|\|)(?=\s*[A-Z\d“"'‘$])
      | (?:[A-Z][a-z]+\.?,?\ ){{1,4}}(?:[A-Z][A-Z.]{{1,3}}\ )?(?:[—–]|--?)\s{_NO_ASIDE}
      | (?i:[a-z .,/]{{0,30}})\(\ ?{_WIRE}\ ?\)\s*{_DASH}?
      | [A-Z][a-z]+(?:\ [a-z]+)?,\ [a-z.]+\.\ (?:[—–]|--?)\s
      | (?i:updated?|breaking(?:\ news)?|exclusive|(?:earlier|original|previous)(?:\ story)?)
        (?:[^:]{{0,12}}\d:\d\d[^:]{{0,14}})?\s?:\s
      | (?:Advertisement|ADVERTISEMENT|Story\ [Hh]ighlights|CLOSE|SHARE|NEW:)\s(?=[A-Z“"])
      | [(\[][^)\]]{{1,80}}[)\]]\s*{_DASH}?(?=\s*[A-Z“"])
      | [A-Z]{{4,}}(?:\ [A-Z]+)?(?:/[A-Z ]+)?[,:]?\s(?=(?:An?|The)\ [A-Za-z][a-z])
      | [A-Z][a-z]{{2,8}}\.?\ \d\d?(?:,\ \d{{4}}\s(?=(?:An?|The)\ )
                                 |(?:,\ \d{{4}})?(?:\ [—–-]+|:)\s{_NO_ASIDE})
      | [•·▪►■●*—–>-]+\s*(?=[A-Za-z“"])
    )\s*""",
    re.VERBOSE,
)
_CHINESE = re.compile(
    rf"""(?:
        [【\[][^】\]]{{1,60}}[】\]]
      | (?!.{{0,2}}[据據])[^，。！？；“”]{{0,30}}?(?:[\d日专專][电電]|[讯訊]|[日网網]消息|日[报報]道)
        (?:\s*[（(][^）)]{{0,12}}(?:[记記]者|[编編][辑輯]|通[讯訊][员員]|文/)[^）)]{{0,40}}[）)][：:，]?
          |(?<=[日专專][电電讯訊])(?:[，：:\s]+|(?=[（(据據\d]))
          |(?<=[报報网網][讯訊])[，：:]?|(?<=消息)[，：:\s]|(?<=[报報]道)[：:\s])
      | [^，。！？；“”]{{0,14}}[（(][^）)]{{0,16}}(?:[记記]者|通[讯訊][员員])[^）)]{{0,30}}[）)][：:]?
      | (?:原[标標][题題]|摘要|[导導][读讀语語]|(?:[内內]容)?提要|背景|核心提示|[编編]者按|快[讯訊])[：:]
      | [（(]?[一二三四五六七八九十\d]{{1,2}}[）)、](?=\s*[{HAN}])
      | [（(][^）)]{{1,40}}[）)]
      | [记記]者\w{{2,4}}[／/]\w{{2,6}}[报報][道导導]
      | [●■◆★☉◎○▶►·•—\u00ad\u200b\ufeff]+
    )\s*""",
    re.VERBOSE,
)
# Each opens with one of a few characters, which lets the search skip ahead.
_INNER_ENGLISH = re.compile(
    rf"""[(/:.h_](?:
        (?<=\()\ ?{_WIRE}\ ?\)\s?{_DASH}
      | (?<=\()[^()]{{0,50}}(?:[Pp]hoto(?::|\ ?/|\ by)|Getty\ Images)[^()]{{0,60}}\)(?=\s+[A-Z“"])
      | (?<=/)\ ?(?i:getty\ images)(?=\ [A-Z“"])
      | (?<=\ h)ide\ caption\b
      | (?<=_)__+
      | (?:(?<=\d{{4}}\ \d\d.)|(?<=\d{{4}}\ \d.)|(?<=\d{{4}},\ \d\d.)|(?<=\d{{4}},\ \d.))
        \d\d(?:\ ?[AaPp]\.?[Mm]\.?)?(?:\ [A-Z]{{1,2}}T)?(?=\ [A-Z][a-z ]|\ [A-Z.]{{2,8}}\ [a-z])
      | (?<=\d.)\d\d\ [A-Za-z ]{{2,8}},\ [A-Za-z]{{3,6}}day,\ \d\d?\ [A-Za-z]{{3,9}}\ \d{{4}}(?=\ )
    )\s*""",
    re.VERBOSE,
)
_INNER_CHINESE = re.compile(
    r"(?:\d日[电電讯訊]|[报報网網][讯訊])\s*[（(][^）)]{2,40}[）)]\s*|\d日[电電讯訊]\s+|[图圖摄攝][）)]\s*(?=\d)"
)
_SHORTEST_REST = 6
_SHORTEST_AFTER_INNER = 20


def after_front_matter(text: str, start: int, end: int, chinese: bool) -> int:
    """Where the words go on after a dateline or label that opens the range; `start` if none."""
    match = (_CHINESE if chinese else _ENGLISH).match(text, start, end)
    return match.end() if match and end - match.end() >= _SHORTEST_REST else start


def after_inner_matter(text: str, start: int, end: int, chinese: bool) -> int:
    """Where the words go on after a dateline, stamp or credit inside the range; `start` if none."""
    match = (_INNER_CHINESE if chinese else _INNER_ENGLISH).search(text, start, end)
    return match.end() if match and end - match.end() >= _SHORTEST_AFTER_INNER else start
