"""A Chinese affair's name: the longest whole phrase that its headlines keep coming back to."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from newsloom.grouping.titles.affairs.headlines import Headlines, Subject
from newsloom.models import Elements
from newsloom.text.language import HAN, has_han
from newsloom.text.names.lexicon import lexicon
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import fold

Word = tuple[str, str]

_HAPPENING_WORDS = """
案 事件 事故 风波 争议 危机 冲突 战争 骚乱 政变 叛乱 抗议 示威 罢工 袭击 恐袭 枪击 爆炸 火灾
山火 大火 震 洪水 灾 暴雨 台风 泥石流 滑坡 坍塌 倒塌 坠毁 坠落 坠机 空难 车祸 踩踏 疫情 大选
选举 泄漏 脱轨 局势 丑闻 海啸 飓风 演训 军演
"""
_DOING_WORDS = """
失踪 失联 遇袭 遇刺 坠楼 坠亡 访华 收购 并购 重组 破产 上市 退市 召回 裁员 弹劾 制裁 离婚 结婚
去世 逝世 被查 被捕 维权 造假 辞职 回国 演唱会 谈判 改革 发射 任务 飞船
"""
_GATHERING_WORDS = "峰会 论坛 会议 大会 运会 运动会 交会 博会 博览会 晚会 世界杯 锦标赛"
_DOINGS, _GATHERINGS = tuple(_DOING_WORDS.split()), tuple(_GATHERING_WORDS.split())
_AFFAIRS = (*_HAPPENING_WORDS.split(), *_DOINGS, *_GATHERINGS)
# Words of reporting and of one day's turn. They recur in headlines but name nothing.
_FILLER_WORDS = """
回应 回复 通报 发布 公布 宣布 表示 发声 发文 发表 曝光 曝 披露 透露 最新 消息 进展 后续 续
详情 细节 官方 警方 媒体 外媒 网友 记者 专家 律师 致 造成 导致 发生 举行 召开 出席 会见 启动
开始 继续 再次 首次 今日 今天 今晚 今年 多 人 名 起 死亡 受伤 原因 真相 视频 现场 正式 确认
否认 承认 引 引发 关注 热议 是否 为何 如何 谈 评 疑似 涉嫌 涉 或将 可能 相关 有关 问题 情况
工作 强调 指出 开幕 闭幕 起底 法院 收到 持续
"""
_FILLERS = STOPWORDS | frozenset(_FILLER_WORDS.split())
_GLUE = frozenset("被遭与和")
_ROLE = re.compile(
    "(?:[长员人者生手方军民]|总统|总理|首相|主席|代表|大使|领袖|使馆|政府|公司|集团)$"
)
_QUOTED = re.compile(rf'"[{HAN}]{{2,6}}"|《[^《》]{{2,12}}》')
_NO_NAME = re.compile(r"袭击|发射|事故|会议|访华|坠[毁落]|[倒坍]塌|\d+人.+|(?:理事|委员)会.+")
_DOUBT = re.compile("网传|传闻|传言|被传|否认|辟谣|谣言|不实|疑似|被曝")
_ORDINAL = re.compile("[第届次]")
_LONGEST_PHRASE = 8
_REFRAIN_CHARS, _REFRAIN_HEADLINES = 6, 4
_NAME = "name"


@dataclass(slots=True)
class _Phrase:
    words: tuple[Word, ...]
    holders: set[int] = field(default_factory=set)
    neighbours: list[tuple[str, str]] = field(default_factory=list)

    @property
    def has_name(self) -> bool:
        return any(tag in (_NAME, "ns") for _, tag in self.words)

    @property
    def is_whole(self) -> bool:
        """A phrase that nearly always goes on in the same way is a piece of a longer one."""
        before, after = zip(*self.neighbours, strict=True)
        last = self.words[-1][0]
        if last.endswith((*_AFFAIRS, "》")):
            after = tuple(word if word.endswith(_AFFAIRS) else "" for word in after)
        return not any(
            word and side.count(word) >= 0.75 * len(side)
            for side in (before, after)
            for word in set(side)
        )


def chinese_name(headlines: Headlines, elements: Elements) -> str | None:
    phrases = _recurring_phrases(headlines, elements)
    worths = {text: _worth(text, phrase, headlines) for text, phrase in phrases.items()}
    for text in sorted(worths, key=worths.__getitem__, reverse=True)[:5]:
        if not worths[text]:
            break
        source = min(phrases[text].holders)
        start = headlines.folded[source].index(text)
        name = headlines.written[source][start : start + len(text)]
        if not phrases[text].has_name:
            holders = phrases[text].holders
            subjects = [s for s in headlines.subjects(elements) if s.holders & holders]
            name = _subject_for(text, subjects) + name
        doubted = [i for i in phrases[text].holders if _DOUBT.search(headlines.folded[i])]
        if text.endswith(_DOINGS) and 3 * len(doubted) >= len(phrases[text].holders):
            name += "传闻"  # A title must not state what its headlines only repeat or deny.
        if len(name) >= (4 if len(name) > len(text) or phrases[text].has_name else 5):
            return re.sub('[“"](.+?)["”]', r"“\1”", name)
    return _named_after_subject(headlines, elements)


def _named_after_subject(headlines: Headlines, elements: Elements) -> str | None:
    """As in 王小明事件, where headlines about one person or firm speak of a case or an incident."""
    for subject in headlines.subjects(elements)[:1]:
        if subject.type != "location" and headlines.share(subject.holders) >= 0.6:
            for ending in ("事件", "风波", "案"):
                if headlines.holding(subject.name + ending):
                    return subject.name + ending
    return None


def _worth(text: str, phrase: _Phrase, headlines: Headlines) -> float:
    share = headlines.share(phrase.holders)
    last, tag = phrase.words[-1]
    if text.endswith(_AFFAIRS) and last not in ("方案", "答案", "草案", "立案"):
        recurs = share >= 0.1 or len(phrase.holders) >= 4
        merit = 1.0 if recurs and not _NO_NAME.fullmatch(text) else 0.0
    elif _QUOTED.fullmatch(last):
        merit = 0.8 if share >= 0.4 and (len(phrase.words) > 1 or len(last) > 4) else 0.0
    else:
        # With no word for an affair, only a name and its topic will do, as in 青山温泉.
        topical = tag in ("n", "nz", "vn", "j") and len(last) > 1 and not _ROLE.search(last)
        short = phrase.words[0][1] == _NAME and len(phrase.words) <= 3
        # A long phrase that many headlines share word for word is a name in itself.
        refrain = len(text) >= _REFRAIN_CHARS and len(phrase.holders) >= _REFRAIN_HEADLINES
        fits = (topical and short) or (refrain and has_han(last) and tag not in (_NAME, "nr", "ns"))
        merit = 0.6 if fits and share >= 0.3 else 0.0
    weights = lexicon("zh").weights
    telling = sum(min(weights.get(word, 20), 20) + 10 for word, _ in phrase.words if word[1:])
    return float(merit * share**0.7 * (telling + 5) * phrase.is_whole) if merit else 0.0


def _subject_for(text: str, subjects: list[Subject]) -> str:
    """The name to put before a phrase that has none: a place, or whoever did the thing."""
    if text.endswith(_GATHERINGS):
        fitting = ["location"] if len(text) < 6 and not _ORDINAL.search(text) else []
    elif text.endswith(_DOINGS):
        fitting = ["person", "organization"]
    else:
        fitting = ["location", "person"] if text.endswith(("案", "事件", "风波")) else ["location"]
    for subject in subjects[:2]:
        if subject.type in fitting and fold(subject.name[:2]) not in text:
            return subject.name
    return ""


def _recurring_phrases(headlines: Headlines, elements: Elements) -> dict[str, _Phrase]:
    names = {fold(name) for name in elements.locations + elements.persons + elements.organizations}
    names = {name for name in names if not headlines.holding(name + "会")}
    quoted = {term for headline in headlines.folded for term in _QUOTED.findall(headline)}
    quoted = {term for term in quoted if not term[1:-1].endswith(_AFFAIRS)}
    quoted = {term for term in quoted if term[1:-1] in names or not term[:-1].endswith((*names,))}
    longest_first = sorted(names | quoted, key=lambda name: (-len(name), name))
    phrases: dict[str, _Phrase] = {}
    places: dict[str, list[tuple[int, list[Word], int, int]]] = defaultdict(list)
    for index, headline in enumerate(headlines.folded):
        for run in _runs(_words(headline, longest_first)):
            for start in range(len(run)):
                text = ""
                for end in range(start + 1, min(start + _LONGEST_PHRASE, len(run)) + 1):
                    text += run[end - 1][0]
                    places[text].append((index, run, start, end))
    for text, found in places.items():
        if found[0][0] != found[-1][0] and (text not in names or text.endswith(_GATHERINGS)):
            _, run, start, end = found[0]
            phrase = phrases[text] = _Phrase(tuple(run[start:end]))
            for index, run, start, end in found:
                phrase.holders.add(index)
                before, after = run[start - 1][0] if start else "", run[end : end + 1]
                phrase.neighbours.append((before, after[0][0] if after else ""))
    return {text: phrase for text, phrase in phrases.items() if phrase.words[0][0] not in _GLUE}


def _words(headline: str, names: list[str]) -> Iterator[Word]:
    """Tagged words, with each known name kept in one piece."""
    from newsloom.text.tagging import tagged

    name = next((name for name in names if name in headline), None)
    if not name:
        yield from tagged(headline)
        return
    before, _, after = headline.partition(name)
    yield from _words(before, names)
    yield name, _NAME
    yield from _words(after, names)


def _runs(words: Iterator[Word]) -> Iterator[list[Word]]:
    """Stretches with no punctuation, particle or word of reporting in them."""
    run: list[Word] = []
    for word, tag in words:
        if tag == _NAME or word in _GLUE or (word.isalnum() and word not in _FILLERS):
            run.append((word, tag))
        else:
            yield run
            run = []
    yield run
