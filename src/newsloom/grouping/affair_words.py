"""Nouns that can name an affair, and the headline words that point to each."""

_ENGLISH_NOUNS = """
abduction accident acquisition agreement allegations ambush appeal arrest assassination assault
attack audit auction bailout ban bankruptcy battle bid bill blackout blast blaze blockade bombing
boycott breach breakup budget buyback buyout campaign case ceasefire clashes closure collapse
collision confirmation conflict controversy convention coup crackdown crash crisis cuts cyberattack
cyclone deal death debate default derailment disappearance disaster dispute divorce downgrade drought
earnings earthquake election embargo epidemic eruption evacuation execution exit explosion feud fight
fine fire flood flooding floods fraud funeral hack hearing hearings heatwave hijacking homicide
hurricane impeachment indictment inquest inquiry invasion investigation ipo kidnapping killing
killings landslide launch lawsuit layoffs leak leaks listing lockdown lockout loss losses massacre
meeting merger murder murder-suicide negotiations nomination offensive offer outage outbreak overhaul
pandemic pardon plan plot primary probe protest protests quake race raid rally rampage recall
recession recount referendum reform rescue resignation restructuring results revolt riot riots
robbery row ruling sale sanctions scandal settlement shooting shootings shootout shortage shutdown
siege slaying spill spinoff stabbing standoff storm strike strikes summit takeover talks tariffs
theft tornado tour treaty trial truce tsunami turnaround typhoon unrest uprising verdict visit vote
walkout war wedding wildfire wildfires
"""
ENGLISH_AFFAIRS = frozenset(_ENGLISH_NOUNS.split())
ENGLISH_POINTERS = {
    word: noun
    for noun, words in {
        "shooting": "shot shoots gunfire gunshot gunman gunned",
        "stabbing": "stabbed stabs",
        "lawsuit": "sues sued suit",
        "takeover": "buy buys acquire acquires",
        "merger": "merge merges",
        "recall": "recalls recalled",
        "resignation": "resigns resigned quits",
        "death": "dies died",
        "probe": "probes probing investigates",
        "settlement": "settle settles",
        "bankruptcy": "bankrupt",
        "kidnapping": "kidnapped abducted",
        "indictment": "indicted",
        "crash": "crashes crashed",
    }.items()
    for word in words.split()
}

CHINESE_AFFAIRS = frozenset(
    """案 事件 事故 风波 争议 危机 冲突 战争 骚乱 政变 叛乱 抗议 示威 罢工 袭击 遇袭 枪击 爆炸 火灾 山火
    大火 地震 洪水 洪灾 暴雨 台风 泥石流 坍塌 倒塌 坠毁 坠机 坠楼 失踪 失联 疫情 大选 选举 峰会 论坛 会议
    大会 谈判 访华 访问 收购 并购 重组 破产 上市 退市 召回 裁员 调查 起诉 弹劾 制裁 离婚 去世 逝世 发射
    泄漏 脱轨 局势 改革 被查 被捕 维权 造假 丑闻""".split()
)
# Words of reporting and of one day's turn. They recur in headlines but name nothing.
CHINESE_FILLERS = frozenset(
    """回应 回复 通报 发布 公布 宣布 表示 发声 发文 发表 曝光 曝 披露 透露 最新 消息 进展 后续 续 详情 细节
    官方 警方 媒体 外媒 网友 记者 专家 律师 致 造成 导致 发生 举行 召开 出席 会见 启动 开始 继续 再次 首次
    今日 今天 今年 目前 多 人 名 起 次 死亡 受伤 原因 真相 视频 现场 正式 确认 否认 承认 引 引发 关注 热议
    是否 为何 如何 谈 评 疑似 涉嫌 或将 可能 相关 有关 问题 情况 工作 强调 指出 开幕 闭幕 新 大""".split()
)
