"""The signs of each flaw in Chinese. `narration` is a sentence with its quotations emptied."""

import re

_BOILERPLATE = re.compile(
    r"原标题|责任编辑|编辑[：:]|来源[：:]|图为|资料图|供图|[/／\s]摄|版权|转载|点击|扫码|二维码|https?:"
    r"|本网站|ICP"
)
_CHATTER = re.compile(r"我们|你|小编|笔者|我(?![国省市县区军方])")
_ORPHAN = re.compile(r"(?:\"\"，?)?(?:他|她|它|其|这|那|该|此|对此|上述|据此)")
_CONNECTIVE = re.compile(r"但|而|然而|不过|同时|另外|此外|因此|所以|于是|随后|并且|可是|与此同时")
_WORD = re.compile(r"\w\w")


def is_boilerplate(text: str) -> bool:
    return _BOILERPLATE.search(text) is not None


def is_fragment(text: str) -> bool:
    return len(text) < 5 or text[0] in "，、；：）”"


def is_chatter(narration: str) -> bool:
    return _CHATTER.search(narration) is not None


def is_orphan(narration: str) -> bool:
    return _ORPHAN.match(narration) is not None


def names_speaker(narration: str) -> bool:
    return _WORD.search(narration) is not None


def opens_with_connective(narration: str) -> bool:
    return _CONNECTIVE.match(narration) is not None
