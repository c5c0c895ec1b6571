"""The few words that turn a sentence's meaning round while the rest of it stays the same."""

import re
from functools import lru_cache

from newsloom.text.language import has_han
from newsloom.text.tokens import fold

# One family a paragraph and one sense a line. The senses of a family exclude each other.
_FAMILIES = """
rose rise rises rising gained climbed jumped increased raised surged 上涨 上升 增长 增加 上调
fell fall falls falling dropped declined decreased cut lowered plunged 下跌 下降 减少 下调 下滑

higher 提高 加息
lower 降低 降息

approved approves passed accepted upheld backed granted 批准 通过 同意 支持
rejected rejects blocked vetoed refused overturned opposed 否决 拒绝 驳回 反对

won wins 获胜 胜诉
lost loses 败诉 落败

guilty convicted 有罪
acquitted cleared 无罪

arrested detained jailed 逮捕 拘留 抓获 被捕
released freed 释放 获释

opened opens open reopened reopens resumed resumes restored 开放 恢复 重启 复工 复产 开通
closed closes shut halted suspended 关闭 暂停 封闭 停产 停运

confirmed admitted confirms admits 证实 承认
denied denies 否认 辟谣

profit 盈利
loss 亏损

bought buy buys 买入 增持
sold sell sells 卖出 减持

killed dead died kills dies death deaths killing 死亡 遇难 身亡 丧生
injured wounded hurt injuring wounding 受伤
rescued survived 获救 生还
missing 失踪 失联

monday 周一 星期一
tuesday 周二 星期二
wednesday 周三 星期三
thursday 周四 星期四
friday 周五 星期五
saturday 周六 星期六
sunday 周日 星期日
"""
_MONTHS = "january february march april june july august september october november december"
_SENSES = {
    word: (family, sense)
    for family, lines in enumerate([*_FAMILIES.split("\n\n"), _MONTHS.replace(" ", "\n")])
    for sense, line in enumerate(lines.splitlines())
    for word in line.split()
}
_NEGATIONS = frozenset(["not", "no", "never", "t", "cannot", "nobody", "none", "neither"])
_CHINESE_NEGATION = re.compile("不(?![过仅断少久幸同明满到足等])|未(?![来成])|没有?|无法|并非")
_CHINESE_WORDS = [word for word in _SENSES if not word.isascii()]
_WORD = re.compile("[a-z]+")


def senses_clash(claim: str, other: str) -> bool:
    """Whether only one is negated, or `other` has "fell" or "Friday" for "rose" or "Monday"."""
    (claim_negated, claimed), (other_negated, given) = _read(claim), _read(other)
    missing = {family for family, _ in claimed - given}
    return claim_negated != other_negated or any(family in missing for family, _ in given - claimed)


@lru_cache(maxsize=4096)
def _read(text: str) -> tuple[bool, frozenset[tuple[int, int]]]:
    folded = fold(text)
    if has_han(folded):
        negated = _CHINESE_NEGATION.search(folded) is not None
        words = [word for word in _CHINESE_WORDS if word in folded]
    else:
        words = _WORD.findall(folded)
        negated = not _NEGATIONS.isdisjoint(words)
    return negated, frozenset(map(_SENSES.__getitem__, _SENSES.keys() & words))
