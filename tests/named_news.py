"""Invented news of a few firms and people, in the spellings that real news gives them."""


def _row(day, title, text):
    return {
        "title": title,
        "text": text,
        "date": f"2024-03-{day:02}",
        "url": f"https://n.test/{day}",
    }


BANK = [
    _row(
        1,
        "Halvorsen to pay $2 billion to settle mortgage probe",
        "Halvorsen Chase & Co (HVC.N) agreed on Friday to pay $2 billion to settle a probe of its"
        " mortgage sales. Halvorsen said the deal would not affect its dividend this year. Chief"
        " Executive William Ashgrove said the bank had learned a hard lesson from the crisis."
        ' "We will never sell such loans to anyone again," Ashgrove said. Halvorsen shares rose.',
    ),
    _row(
        2,
        "Halvorsen Chase cuts 900 jobs in home loans",
        "Halvorsen Chase & Co will cut 900 jobs in its home loan business as demand for refinancing"
        " fades, the bank said on Saturday. Halvorsen has shed 4,000 posts since January, and Chief"
        " Executive Bill Ashgrove has promised investors lower costs at Halvorsen.",
    ),
    _row(
        3,
        "Halvorsen hires a new head of risk",
        "Halvorsen has hired a former regulator as its head of risk, according to a memo sent to"
        " staff on Sunday. Halvorsen declined to comment on the memo or on her pay.",
    ),
]
PASSING = [
    _row(
        4,
        "Oil slips as winter ends early in Europe",
        "Oil prices slipped on Monday as mild weather in Europe cut demand for heating fuel, and"
        " traders turned to weekly stock figures. Refiners have begun their spring repairs earlier"
        ' than usual. "Nobody wants to hold barrels now," said Dana Whitlock, an analyst at'
        " Halvorsen Chase in London. Stocks of diesel are the highest in four years.",
    ),
    _row(
        5,
        "Brimlow Motors plans share sale",
        "Brimlow Motors Inc plans to raise $800 million in a share sale to build a battery plant,"
        " the carmaker said on Tuesday. "
        + "Brimlow has lost money in each of the last six quarters as it widened its range. " * 8
        + "The sale will be run by Halvorsen Chase.",
    ),
]
NAMESAKES = [
    _row(
        6,
        "Pemberton unveils health plan",
        "Senator Bernard Pemberton unveiled a plan on Wednesday to insure every child. Pemberton"
        " said the plan would be paid for by a tax on share trades.",
    ),
    _row(
        7,
        "Pemberton defends travel order",
        "White House press secretary Sarah Pemberton defended the travel order on Thursday."
        " Pemberton told reporters that the order would stand up in any court.",
    ),
]
CHINESE = [
    _row(
        8,
        "海森银行宣布裁员",
        "海森银行周五宣布，将在住房贷款部门裁员九百人。海森银行表示，此举是为了降低经营成本。",
    ),
    _row(9, "海森銀行獲准開設分行", "海森銀行獲准在上海開設分行。海森銀行表示，分行將於年底開業。"),
    _row(10, "男子张某盗窃被拘", "警方通报，男子张某因盗窃电动车被刑事拘留。张某对此供认不讳。"),
    _row(11, "司机张某救起落水儿童", "司机张某昨天跳入河中，救起一名落水儿童。张某随后悄然离开。"),
]
EVERYTHING = [*BANK, *PASSING, *NAMESAKES, *CHINESE]
