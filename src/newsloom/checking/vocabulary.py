"""The closed classes of words that the checker reasons with, and its table of meanings."""

from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files

from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import stem


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def _stems(listed: str) -> frozenset[str]:
    return frozenset(map(stem, listed.split()))


NEGATORS = _words("""
not no never neither nor none nobody nothing without cannot deny denies denied denying refuse
refuses refused refusing unable
不 未 没 没有 无 并未 尚未 不会 不再 不予 未能 无法 并非 不是 不能 不得 从未 暂不 毫无 否认 拒绝
并不 并无 未有 未曾 不曾 尚无 暂无 暂未 从不 绝不 决不 不用 无需 无须 不必 没能 不要 不可 不准
不许 未予 从没 还没 仍未 均未 不愿
""")
SOFT_NEGATORS = _stems("""
rule scrap cancel suspend skip halt stop ban bar avoid escape reject oppose against drop abandon
lack free yet fail decline waive forgo omit prevent exclude shelve withhold dismiss spare keep
remain unchanged intact stay only little few hardly unlikely end miss zero clear pending
免 免费 免收 免除 取消 暂停 停止 禁止 排除 放弃 避免 缺乏 零 反对 否决 驳回 保持 维持 完好 仍 待
难以 停 拒 严禁
""")
"""Words that can stand for a negation, but too often do not to be taken for one."""
NEGATED_PREFIXES = _words("""
unknown unclear unhurt unharmed uninjured unaffected undamaged unchanged unconfirmed unpaid
unsafe undetermined unidentified undisclosed unlicensed unauthorised unauthorized unsuccessful
unwilling unrelated unavailable unfinished unresolved unexplained undecided untouched
unregistered
不明 不详 不变 无人 不符 不实 无效 无关 未果 不合格 不涨 不收 不设 不受 未受 未见 无碍 不含 无证
不到位 不达标
""")
CAUSES = _words("""
because due owing thanks amid blame blamed blames blaming cite cites cited citing caused
triggered sparked prompted driven attributed
因 因为 由于 因而 缘于 源于 得益于 受 系 所致 归因于 归咎于
""")
LOOSE_CAUSES = CAUSES | _words("""
after following as since so result resulted led cause causes causing forced credited reason
导致 造成 致 引发 引起 影响 使 致使 令 原因 所以 因此 带动 推动 随着 后 为 为了
""")
CLAUSE_OPENERS = _words("""
and but while whereas which who after because although though when before as or amid despite
with including plus if
和 与 及 以及 并 而 但 但是 并且 且 或 其中 另有 同时
""")
FUNCTION_WORDS = (STOPWORDS - NEGATORS - {"more"}) | _words("""
according across along amid among around despite including near outside inside per since toward
towards upon via within although though whether whereas plus mr mrs ms dr one another every us
yet wo ca due owing onto
一 一家 一名 一位 一处 一条 一项 一座 一起 一场 一个 一种 一次 一份 一批 一辆 一只 一所 一款
一些 这家 这处 这座 这条 这名 这次 此次 本次 该市 名 位 家 条 项 座 每 各 共 达 达到 仍 仍然 均
约 按 按照 根据 其 当 曾 正 于 起 自 经 受 因 系 另 另有 地 者 们 间 之一 方面 之后 以来 期间
为止 比 较 遭 把 处 份 只 次 所致 以上 左右 已有 共有 并于 将于 分别
""")
LIGHT_WORDS = _stems("""
report announce state tell told add note describe call confirm reveal explain show shown showed
figure data official authority total combine altogether together overall make made take took
taken get got go went gone come came see saw seen put set use leave left bring brought give gave
given become became happen occur place plan intend aim slate schedule new currently still
already recent recently
early late local major large big several various number amount time way part people
person result cause lead led involve follow remain continue reach hit stand stood record post
move help able like well even really earlier ago previous previously compare respectively worth
base locate ex former destine bound head prove appear seem mean meant deliver achieve manage
ongoing fully entire attend event incident case issue mark face suffer hold held turn back away
off need want try seek sought decide decision claim believe think thought say said says speak
spoke spoken thing lot many much rest whole either else level rate share proportion run ran work
serve offer provide include feature
介绍 透露 指出 宣布 公布 发布 显示 报道 消息 记者 获悉 认为 强调 提到 告诉 通报 称为 表明 数据
合计 总计 共计 累计 总共 一共 总数 造成 导致 致 致使 发生 出现 使 实现 成为 作为 有关 相关 当地
近日 日前 现 现在 现已 新 大 情况 工作 计划 打算 拟 将会 即将 能够 需要 需 须 应 用 做 予以 加以
开展 举行 举办 位于 来自 属于 包括 涉及 相比 原来 此前 之前 正式 成功 共同 主要 部分 其他 多个
多名 人 人员 事件 活动 项目 规模 数量 时间 比例 占 占比 相当于 折合 约合 全部 全 整个 总 出 到达
下来 起来 得以 担任 带来 决定 影响 仅 仅仅 高达 多达 其余 剩余 两地 两者 现场 当天 当日 拥有
具有 设有 表达 回应 声称 说法 总量 整体 总体 一律 一直 已然 随后 最终 终于 顺利 先后 纷纷 当场
目前 如今 同比 环比 同期 上年 部门 用了 眼下 当前 期间 一带 附近 境内
""")
"""Words that frame a fact and add none: verbs of saying, light verbs, and words for totals."""
TOTALS = _stems("""
total combine altogether together overall both all between sum
共 合计 总计 共计 累计 总共 一共 总 总数 总额 共有 总量 加起来 共获
""")
COMPARISONS = _words("""
than by gap margin difference ahead behind short above below beyond
比 较 差 相差 超出 超过 领先 差距 优势
""")
FORECASTS = _stems("""
expect expectation predict forecast foresee anticipate project hope likely
预计 预测 有望 预期 料 估计 希望 预料
""")
MEASURING = _stems("""
weigh weight long length tall high height deep depth wide width measure span stretch cover last
cost price worth value pay spend average term margin size area old age fetch sum figure count
重 重达 重量 长 长达 全长 长度 高 高度 深 宽 面积 占地 历时 耗时 用时 为期 持续 耗资 斥资 花费
花 价格 价值 金额 平均 优势 数 量
""")
EARLIER = _words("""
earlier ago previous previously before last had was were used once prior originally former
formerly
原 原来 原先 原本 此前 之前 以前 过去 曾 前 原价 去年 上年
""")
RATES = _words("each per average apiece 平均 人均 日均 均价 单价")
SPEECH = _words("""
said says say told according announced reported
说 称 表示 介绍 指出 透露 认为 强调 宣布 据
""")
SYMMETRIC = _stems("""
meet met talk merge marry join sign agree collide play draw drew tie partner face speak spoke
link connect discuss
会见 会晤 会谈 合并 结婚 签署 相撞 合作 战平 连接
""")
OFFICES = _stems("""
chairman chairwoman chair president executive director manager officer official minister mayor
governor secretary spokesman spokeswoman spokesperson chief head leader founder owner coach
captain analyst professor inspector commissioner superintendent judge senator organiser
organizer curator researcher scientist economist engineer lawyer teacher principal keeper farmer
striker author
""")
SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁任卢姚沈"
    "钟姜崔谭陆范汪廖石贾夏韦傅邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵钱严覃武戴莫孔汤温康施柯柴倪凌"
    "詹祁聂骆栾佟冉蒲毕闵岳齐殷庄鲁俞翟颜耿邢葛伍乔赖樊兰洪庞焦柳纪舒屈阮尤裴卓宁欧甘苗靳涂霍童梅盛辛"
)
PHRASES = {
    "resign": "(?:step(?:s|ped|ping)?|stand(?:s|ing)?|stood) down",
    "layoff": "(?:lay(?:s|ing)?|laid) off",
    "cancel": "call(?:s|ed|ing)? off",
    "withdraw": "pull(?:s|ed|ing)? out",
    "establish": "set(?:s|ting)? up",
    "acquire": "(?:tak(?:e|es|en|ing)|took) over(?! [0-9])",
    "reject": "(?:turn|vot)(?:e|es|s|ed|ing)? down",
    "postpone": "put(?:s|ting)? (?:off|back)|push(?:es|ed|ing)? back",
    "extinguish": "put(?:s|ting)? out",
    "close": "(?:shut(?:s|ting)?|clos(?:e|es|ed|ing)) down",
    "dead": "(?:lost|lose|losing) (?:their|his|her) li(?:ves|fe)|passed away",
    "happen": "(?:tak(?:e|es|en|ing)|took) (?:place|part)|(?:broke|broken) out|carried out",
    "aboard": "on board",
    "lose": "(?<!to )defeat(?= (?:by|to|at|in|against) )",
    "not": "rul(?:e|es|ed|ing) out|no one|no-one|fail(?:s|ed|ing)? to|declin(?:e|es|ed) to|yet to",
}
"""English phrases that act as one word, and the word."""
OUTCOMES = frozenset({"dead", "injured", "missing", "arrested", "rescued", "evacuated"})
"""What can become of people. A count of one is never a count of another."""


@cache
def _tables() -> tuple[dict[str, frozenset[str]], dict[str, set[str]]]:
    """Each word's meanings, and each meaning's opposite words."""
    names: dict[str, set[str]] = defaultdict(set)
    opposed: dict[str, set[str]] = {}
    for line in (files(__package__) / "data/concepts.txt").read_text("utf-8").splitlines():
        sides = {}
        for side in () if line.startswith("#") else line.split(" | "):
            label, _, listed = side.rpartition(":")
            name = label or "/".join(listed.split()[:3])
            sides[name] = set(map(stem, listed.split()))
            for key in sides[name]:
                names[key].add(name)
        if len(sides) == 2:
            opposed |= zip(sides, reversed(sides.values()), strict=True)
    return {key: frozenset(listed) for key, listed in names.items()}, opposed


@lru_cache(maxsize=100_000)
def meanings(key: str) -> frozenset[str]:
    """The names of a word's meanings. A Chinese verb may carry a complement, as 涨至 does."""
    table = _tables()[0]
    return table.get(key) or table.get(key.rstrip("至到了为出有达")) or frozenset()


def opposite_words(key: str) -> set[str]:
    return {word for name in meanings(key) for word in _tables()[1].get(name, ())}


@lru_cache(maxsize=100_000)
def direction(key: str) -> int:
    """1 for a word of rising, -1 for a word of falling, otherwise 0."""
    names = meanings(key)
    return bool(names & {"rise", "more"}) - bool(names & {"fall", "less"})


def is_listed(word: str) -> bool:
    """Whether the checker has a use for this Chinese word, which a dictionary may lack."""
    return word in _tables()[0] or word in NEGATORS or word in NEGATED_PREFIXES
