"""Invented reports with facts to ask about, some of which change or conflict."""


def _report(day, source, title, *paragraphs):
    text = "\n".join([*paragraphs, "Sign up for our morning newsletter."])
    return {"date": day, "source": source, "title": title, "text": text}


REPORTS = [
    _report(
        "2025-02-03",
        "Ledger",
        "Halvard Bank nears laundering settlement",
        "OSLO (Ledger) - Halvard Bank is expected to pay $600 million to settle a money "
        "laundering investigation, people familiar with the talks said on Monday.",
        "The bank, which has 14,000 staff, declined to comment. Its shares fell 2 percent.",
    ),
    _report(
        "2025-02-06",
        "Courier",
        "Halvard Bank settles laundering case",
        "Halvard Bank settled a money laundering investigation on Thursday, ending a case that "
        "has hung over the lender for three years.",
        "Halvard Bank paid $740 million to settle the money laundering investigation, "
        "prosecutors said.",
        "Chief executive Ingrid Solheim resigned because auditors had warned her twice about "
        "the accounts.",
        "The board of Halvard Bank named Tomas Reyes as the new chief executive.",
        "Halvard Bank will hold its annual meeting in Bergen on April 24.",
    ),
    _report(
        "2025-03-10T08:00:00",
        "Courier",
        "Landslide in Port Selwyn kills 12",
        "A landslide in Port Selwyn killed 12 people early on Monday after a week of heavy rain, "
        "the police said.",
        "Rescuers dug through mud on Quarry Hill, where a row of houses was swept away.",
    ),
    _report(
        "2025-03-10T20:00:00",
        "Ledger",
        "Port Selwyn landslide toll rises to 19",
        "The landslide in Port Selwyn killed 19 people, the police said on Monday evening, as "
        "rescuers dug through mud on Quarry Hill.",
        "A week of heavy rain had loosened the slope above a row of houses.",
    ),
    _report(
        "2025-04-01",
        "Courier",
        "Dockers strike at Marrow Bay",
        "About 4,000 dockers went on strike at the port of Marrow Bay on Tuesday in a dispute "
        "over night shifts, halting container traffic.",
        "The harbour authority said that ferries were running as usual.",
    ),
    _report(
        "2025-04-01",
        "Ledger",
        "Marrow Bay port halted by dockers' strike",
        "About 2,500 dockers went on strike at the port of Marrow Bay on Tuesday over night "
        "shifts, and container traffic stopped.",
        "Talks between the union and the harbour authority broke down at the weekend.",
    ),
    {
        "date": "2025-05-12",
        "source": "江城日报",
        "title": "青岚大桥正式通车",
        "text": "本报讯（记者 周晓）5月12日，青岚大桥正式通车，两岸通行时间缩短至10分钟。"
        "青岚大桥总投资35亿元，全长4.2公里。青岚大桥的总设计师是林启明。"
        "因为台风损坏了桥塔，大桥通车推迟了半年。\n责任编辑：王芳",
    },
]
