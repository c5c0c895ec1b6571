"""Invented affairs that run for months, with forecasts, comment, recaps and a twist."""

from newsloom.models import Article

_ABOUT = "Corvane, which employs 4,200 people in Ostrey, makes handsets and radio equipment."
_BID = "Halloran Partners offered $2.1 billion for Corvane in September."

TAKEOVER = [
    Article(f"OSTREY (Wire) - {text}", title, day)
    for day, title, text in [
        (
            "2031-08-11",
            "Corvane puts itself up for sale",
            "Struggling handset maker Corvane Ltd put itself up for sale on Monday after a third"
            " straight year of losses. The board has formed a committee to weigh offers. " + _ABOUT,
        ),
        (
            "2031-08-12",
            "Corvane seeks a buyer as losses mount",
            "Corvane Ltd said on Monday that it had put itself up for sale, ending months of"
            f" speculation about the loss-making handset maker. {_ABOUT} Its shares"
            " rose 9 percent.",
        ),
        (
            "2031-08-14",
            "Column: Why nobody should want Corvane",
            "I still remember my first Corvane, and how I loved its keys. But let us be honest:"
            " who would buy such a company today? Perhaps we all get the phones that we deserve.",
        ),
        (
            "2031-09-19",
            "Halloran nears bid for Corvane: sources",
            "Investment firm Halloran Partners is likely to announce a bid for"
            " handset maker Corvane"
            f" Ltd as early as next week, two people familiar with the matter said. {_ABOUT}",
        ),
        (
            "2031-09-22",
            "Corvane agrees to $2.1 billion Halloran bid",
            "Corvane Ltd agreed on Monday to be bought by investment firm Halloran"
            " Partners for $2.1"
            " billion. The buyer has six weeks to raise the money. Corvane put itself up for sale"
            " in August.",
        ),
        (
            "2031-09-23",
            "Halloran strikes $2.1 billion deal for Corvane",
            "Halloran Partners struck a $2.1 billion deal on Monday to buy handset"
            " maker Corvane Ltd"
            f" and take it private. Analysts doubted that banks would lend for it. {_ABOUT}",
        ),
        (
            "2031-09-24",
            "Minister silent on Corvane deal",
            "Industry Minister Petra Solvang declined on Wednesday to comment on the"
            " sale of Corvane"
            " Ltd. She said that any foreign buyer would face a review.",
        ),
        (
            "2031-10-09",
            "Shareholders sue Corvane",
            "A group of pension funds sued Corvane Ltd on Thursday, accusing its"
            " directors of hiding"
            f" a collapse in orders. The suit was filed in the Ostrey district court. {_BID}",
        ),
        (
            "2031-10-31",
            "Corvane sale expected to close on Monday",
            "Halloran Partners is expected to complete its purchase of Corvane Ltd"
            " on Monday, a person"
            f" close to the talks said on Friday. {_BID} {_ABOUT}",
        ),
        (
            "2031-11-03",
            "Corvane calls off sale, ousts chief",
            "Corvane Ltd abandoned its sale to Halloran Partners on Monday and fired its chief"
            f" executive, after banks refused to finance the purchase. Its shares fell. {_BID}",
        ),
        (
            "2031-11-04",
            "Corvane sale collapses",
            "Handset maker Corvane Ltd abandoned plans on Monday to sell itself to"
            " Halloran Partners"
            f" and ousted its chief executive. It will borrow $400 million instead. {_ABOUT}",
        ),
    ]
]

_RECAP = "今年3月3日，青河化工厂发生爆炸，周边两个村庄的居民被紧急疏散。"

TRIAL = [
    Article(text, title, day)
    for day, title, text in [
        (
            "2031-03-03",
            "青河化工厂发生爆炸",
            "3月3日上午，临川市青河化工厂发生爆炸，周边两个村庄的居民被紧急疏散。消防部门已赶到现场。",
        ),
        (
            "2031-03-04",
            "临川一化工厂爆炸 两村居民疏散",
            "据临川市应急管理局通报，3日上午，青河化工厂一座储罐爆炸起火，附近村民已全部疏散。明火于当晚扑灭。",
        ),
        (
            "2031-03-05",
            "评论：别让安全止于口号",
            "安全生产，人命关天！我们不禁要问，这样的悲剧还要上演多少次？每一家企业都应该引以为戒。",
        ),
        (
            "2031-03-11",
            "青河化工厂三名负责人被刑拘",
            f"3月11日，临川警方以涉嫌重大责任事故罪刑事拘留了青河化工厂的三名负责人。{_RECAP}",
        ),
        (
            "2031-08-28",
            "青河化工厂爆炸案将于9月1日宣判",
            f"记者从法院获悉，青河化工厂爆炸案将于9月1日上午在临川市中级人民法院一审宣判。{_RECAP}",
        ),
        (
            "2031-09-01",
            "青河化工厂爆炸案一审宣判",
            "9月1日，临川市中级人民法院对青河化工厂爆炸案一审宣判，法定代表人周启明被判处有期徒刑七年。"
            + _RECAP,
        ),
    ]
]

CLAIM = Article(
    "MARLOW (Wire) - Norland Air has set tough conditions, including 5,000 job cuts, for investing"
    " more money in loss-making airline Aurelia, the daily Courier reported on Sunday. The paper"
    " cited no sources.",
    "Norland Air sets conditions for Aurelia investment: report",
    "2031-11-02",
)
DENIAL = Article(
    "OSTREY (Wire) - Norland Air denied on Monday having asked for 5,000 job cuts at loss-making"
    " airline Aurelia. On Sunday, the daily Courier reported that Norland Air had set tough"
    " conditions, including 5,000 job cuts, for investing more money in Aurelia.",
    "Norland Air denies asking for 5,000 job cuts at Aurelia",
    "2031-11-03",
)
