"""The signs of each flaw in Chinese, in either script."""

import re
from collections.abc import Iterator

from newsloom.extracts.flaws.kinds import Flaw
from newsloom.text.tagging import tags
from newsloom.text.tokens import fold

_PAGE_PARTS = re.compile(
    r"原标题|原题:|责任编辑|(?:编辑|责编|来源|作者|摄影|记者|校对|图片|链接)[:/]|图为|资料图|供图"
    r"|[/ ]摄|[文图]/|(?<![地拼])图[:|]|[上下如][图表](?![书明示])|截图$|图片来[源自]"
    r"|版权(?:所有|归|声明)|转载|点击|扫码|二维码"
    r"|https?:|www\.|本网站|本文|本平台|icp|免责声明|仅代表|[请敬]关注|欢迎(?:关注|留言|分享|在)|评论区|相关阅读"
    r"|延伸阅读|推荐阅读|详情|浏览器|侵权请|联系删除|[|▲△↓↑→#]|>>|全文如下|以下[是为]|如下[:。]"
)
_RUN_TOGETHER = re.compile(
    r"[一-鿿] [一-鿿].*[一-鿿] [一-鿿]|[^,。、;:!?\"]{70}|\d{4}-\d\d-\d\d ?\d\d:|……|\.\.\.|[【】]"
    r"|^[^,]{7,40}[^,\d于在至到从自年是为间的和与、—-]\d\d?月\d\d?日,"
    r"|^(?!根?据)[^,]{18,}(?:近日|报道),|\((?![^)]*称)[一-鿿]{13}|[一-鿿] ?\d\d:\d\d:\d\d"
    r"|^关于[^,]{4,40}的(?:通[告知报]|公告)[为根各]"
    r"|[一-鿿] [一-鿿][^,]*!$|^[^,]{10,},\d\d?月\d\d?日,[^,称示道说]+:"
)
_PERSONAL = re.compile(
    r"我们|咱|(?<!迷)你|您|小编|笔者|大家(?![庭族])|(?<!自)我(?![国省市县区军方校院局部驻])|[吗呢吧啊呀啦嘛哦][,。!?]"
    r"|众所周知|不得不说|说实话|要知道|可以说|[吃这]波?瓜|^[问答]:|^有记者提?问|微信id|公众号"
)
_POINTER = re.compile(
    r"(?:\"\",?)?(?:[^,]{0,12},)?(?:而|但|对于|针对|在|据|从|因为|由于|当时|随后|目前|据说)?"
    r"(?:[他她它](?!人)|其(?![实他它次余中])|对此|对方|[前后]者|为此|据此|因此|就此|由此|上述|以上)"
    r"|[这那](?![次起场])|此(?![前次])|其[中他余]|另[一有]|[两二三][人者]|双方|希望|表示|强调|认为|要求|呼吁|(?:在[^,]{1,6}[上中里内])?被(?![告害控捕执困])"
)
_CONNECTIVE = re.compile(
    r"但|而|然而|不过|可是|同时|与此同时|另外|此外|所以|于是|随后|随即|之后|此后|紧?接着|然后|并|且|也|还|又(?![一是])|却|更"
    r"|甚至|其次|首先|最后|再者|总之|比如|例如|当然|其实|事实上|实际上|换[句言]|除此|除了|尽管如此|即便如此|同样"
    r"|因为|毕竟|只是|结果|后来|当时|同日|次日|当[天日晚]|第[一二三四五],|[一二三四五]是|[另一]+方面|不仅如此|相反|原来|[晚早]些时候|届时"
    r"|事后|[^,]{2,7}的是,|在[此这][^,]{1,8}[下中后际],|正因|(?:有鉴|鉴于|基于|受)此|消息传[来出]|同一天|就像|一眨眼|一时之?间"
)
_PRESUMING = re.compile(
    r"(?:[^,]{0,24},)?(?:据|对于|针对)?(?:该|此次|这[次起场]|本次|涉事)|[^,]{0,8}(?:[还也](?!有|没|不)|同样)"
    r"|相关|有关|此前|事发|事故发生|案发|案件|事[件情]|起因|经[查审调]"
    r"|(?:报道|声明|通报|公告|文章|报告|消息|会议|通知|意见|文件|知情人士?)中?还?(?:称|说|指出|显示|表示|强调|要求|提到)"
)
_SPEECH = re.compile("[说道称问答:]|表示|介绍|告诉|回应|强调|指出|认为|坦言|回忆|解释|提出|发文")
_NEEDS_NO_SUBJECT = re.compile("[据受经截有为针随关来位曾]|[^,]*(?:的|[后时中]$|显示|消息|获悉)")
_EXCLAMATION_CHARS, _SHORT_CHARS = 16, 30
_MOST_CHARS = 190


def chinese_flaws(text: str, narration: str) -> Iterator[Flaw]:
    """`narration` is the text with its quotations emptied."""
    quoted = 2 * len(narration) < len(text)
    text, narration = fold(text), fold(narration)
    if _PAGE_PARTS.search(narration):
        yield Flaw.BOILERPLATE
    if not 4 <= len(text) <= _MOST_CHARS or text[0] in ",、;:)" or _RUN_TOGETHER.search(narration):
        yield Flaw.FRAGMENT
    if len(text) < _SHORT_CHARS and _is_noun_phrase(text):
        yield Flaw.FRAGMENT
    if (narration.endswith("!") and len(text) < _EXCLAMATION_CHARS) or _PERSONAL.search(narration):
        yield Flaw.CHATTER
    if _POINTER.match(narration) or _lacks_subject(narration):
        yield Flaw.ORPHAN
    if quoted and len(narration) < 7 and not _SPEECH.search(narration):
        yield Flaw.SPEAKERLESS
    if _CONNECTIVE.match(narration):
        yield Flaw.CONNECTIVE
    if _PRESUMING.match(narration):
        yield Flaw.PRESUMING


def _lacks_subject(narration: str) -> bool:
    """Chinese may leave the subject to the sentence before, and open with its verb."""
    clause = re.split("[,:]", narration)[0]
    parts = tags(clause[:8])
    if len(parts) < 2 or _NEEDS_NO_SUBJECT.match(clause):
        return False
    return parts[0] in ("v", "d") and parts[1] in ("v", "d", "ul", "p", "r", "m")


def _is_noun_phrase(text: str) -> bool:
    """Such as a caption: it ends in 的 and a noun, with no verb that could be the main one."""
    head, mark, tail = text.rpartition("的")
    if not mark or "," in text or re.search("[是了为有]", head):
        return False
    return tags(head).count("v") < 2 and len(tail) <= 5 and "a" not in tags(tail)
