"""Datelines, bylines and credits: the names in them say who wrote the news, not who is in it."""

from newsloom.text.language import HAN
from newsloom.text.regexes import lazy_regex

_WIRES = r"Reuters|AP|AFP|UPI|Xinhua|Bloomberg|CNN|dpa|Dow Jones"
_NAME = r"[A-Z][\w.'’-]+(?: [A-Z][\w.'’-]*){1,3}"
_ENGLISH_DATELINE = lazy_regex(
    rf"(?:By {_NAME}(?:(?:,| and) {_NAME})*\s+)?"
    r"(?P<place>[A-Z][A-Z.'’/ -]{2,40}[A-Z.](?![a-z]))?(?:, ?[A-Z][\w. ]{1,20}?)?"
    r" ?(?P<credit>\([^()\n]{2,24}\))? ?(?(credit)(?:[-–—:]+|(?= [A-Z]))|(?:[–—]+|--|- )) *"
)
_ENGLISH_CREDIT_LINE = lazy_regex(
    rf"(?:By|BY|Written by|Reporting by|Editing by):? {_NAME}.{{0,60}}$"
    r"|(?:Photo|Image|Credit|Source|Posted|Updated|Published|Copyright|Related)[^a-z].{0,160}$"
    r"|©|Enlarge this image|.{0,200}(?:Getty Images|AP Photo|hide caption)\W{0,2}$"
)
_BRACKETED_CREDIT = lazy_regex(
    r"\((?:[^()\n]{0,60}(?:[Pp]hoto|Getty|Source:|Credit:|(?:Report|Edit)ing by|REUTERS)[^()\n]*"
    rf"|{_WIRES}| ?(?:[A-Z]+: ?)?[\w.]{{0,7}}\.[A-Z]{{1,5}} ?)\)"
)
_CHINESE_CREDIT = lazy_regex(
    r"[(【\[][^()【】\[\]\n]{0,24}(?:记者|编辑|报道|来源|作者|通讯员)[^()【】\[\]\n]{0,30}[)】\]]"
    rf"|(?:(?:新华|中新|中央|美联|路透|法新|财联)社|本报|[{HAN}]{{2}}网)[{HAN}]{{0,7}}\d+月\d+日[电讯]"
    rf"|(?:来源|编辑|责编|作者|摄影|撰文|校对)[:/|丨] ?\w{{2,10}}|记者[ :][{HAN}]{{2,3}}(?![{HAN}])"
)
_OUTLET = lazy_regex(
    rf"(?:The )?(?:{_WIRES}|Thomson Reuters|Associated Press|Agence France-Presse|Getty(?: Images)?"
    r"|(?:ABC|CBS|NBC|FOX|Fox|BBC|Sky)(?: ?\d+| News.*)?|NPR|MSNBC|CNBC|Politico|POLITICO|USA TODAY"
    r"|Guardian|Wall Street Journal|[KW][A-Z]{3}(?:-TV| ?\d+)?|.*\.com"
    r"|.*\b(?:News|Times|Post|Tribune|Herald|Gazette)(?: ?\d+)?)"
    r"|.*(?:[报網网]|新闻|通讯社|电视台|客户端|[华新联透斯同央博报]社)|央视|总台"
)
_REPORTER_BEFORE = ("记者", "记者 ", "编辑", "通讯员", "实习生")


def without_english_credits(text: str) -> str:
    """The text less its bylines and credits. A local dateline stays: it says where it happened."""
    lines = []
    for line in text.split("\n"):
        line = line.strip()
        if dateline := _ENGLISH_DATELINE.match(line):
            place, credit = dateline["place"], dateline["credit"] or ""
            local = place and credit not in ("(Reuters)", "(AFP)", "(Bloomberg)")
            line = (f"{place.title()} — " if local else "") + line[dateline.end() :]
        if line and not _ENGLISH_CREDIT_LINE.match(line):
            lines.append(_BRACKETED_CREDIT.sub("", line) if "(" in line else line)
    return "\n".join(lines)


def blank_chinese_credits(folded: str) -> str:
    """The folded text with spaces in place of its credits, so that offsets are kept."""
    return _CHINESE_CREDIT.sub(lambda credit: " " * len(credit[0]), folded)


def is_outlet(name: str) -> bool:
    return _OUTLET.fullmatch(name) is not None


def follows_reporter(folded: str, start: int) -> bool:
    return folded.endswith(_REPORTER_BEFORE, 0, start)
