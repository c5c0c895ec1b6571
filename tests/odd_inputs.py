"""Seeded generators of input that is nearly news: real syntax, cut up and mixed with oddities."""

import math
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

from news import MILL, QUAKE

from newsloom.text.quantities.units import CURRENCY_SIGNS, UNITS

ODDITIES = [
    *"\0\x01\x0b\x0c\x1c\x85\xa0\xad\t\r\n\u2028\u3000\u200b\u200f\ufeff\uffff\ue000\ud83d\udc00",
    *"\u0301\u20e3İıſßǅﬁK㍿㈠㎏℃½²①Ⅻ٣३๓３𝟗〇𠀀豈😀ªあ한",
    *("\r\n", "\n\n", "  ", "٢٠٢٤", "２０２４", "e\u0301", "&#0;", "<p>", "{0}", "%s", "\\1"),
]
MARKS = [*".,;:!?-–—/|_()[]\"'“”‘’…*#%~+^。，、；：！？（）【】《》「」", "...", "``", "''", " - "]
NUMBERS = """
0 00 1 2 3 7 12 13 24 29 30 31 32 60 99 100 0001 999 1000 1600 1900 2000 2024 2025 9999 0.0 0.5 3.14
1,000 1,000,000 1e999 999999999999999999 0.000000000001 20250304 1741079700 45720 99999999 1st 31st
one two twelve twenty ninety-nine zero half a dozen hundred thousand million trillion bn k m 零 〇
一 两 三 九 十 百 千 万 亿 万亿 点 半 多 余 几 十二 三十一 二〇二四 三点五 1.5万 3千
"""
QUANTITIES = """
about|more than|at least|nearly|up to|to|and|or|per|out of|minus|aged|times as|doubled|tens of|rose
fell|from|by|in total|thirds of|and a half|dozens|people|killed|injured|p.m.|percentage points|of
约|超过|近|左右|以上|至|到|第|分之|百分之|成|倍|翻两番|增长|下降|同比|共|其中|每|零下|人|名|个|死|伤
"""
DATES = """
January|Feb.|February|march|May|Sept|December|Monday|Sunday|yesterday|today|tomorrow|last|this|next
week|weekend|month|year|years ago|days ago|the day after|on|in|since|will|said|later|earlier|before
2024-02-30|0001-01-01|9999-12-31|31/12/9999|3/4/25|24:00|9:15|23:59:60|T09:15|+99:99|GMT+8|EST|PM|Z
年|月|日|号|去年|明年|同年|次年|上月|下下周|周一|星期天|周末|昨天|大后天|翌日|天前|个月前|将|下午|时|分
秒|2月30日|2024年|北京时间|刚刚|小时前|Asia/Shanghai|America/Argentina|décembre|März|Published:|来源
"""
WORDS = """
www.a.com
The|He|But|Mr.|U.S.|Inc.|J.|No.|said|not|denied|never|Valdora|Ines Calvo|Norwood Fibre|WHO|New York
mayor|earthquake|mill|LONDON (Reuters) -|UPDATE 1-|Photo:|By Ana Ruiz|[1]|[2, 3]|[1-999]|[0]
王喆|北京|上海市|新华社|记者|表示|说|没有|地震|工厂停产|发改委|臺灣|本报讯|原标题：|的|了|在|和|被
"""
QUERY_SYNTAX = ["AND", "OR", "NOT", "NEAR(", "title:", "{title}", '""', "*", "-", "^", "event:"]


def _listed(fragments):
    return fragments.strip().replace("\n", "|").split("|")


NUMBER_PARTS = [*NUMBERS.split(), "9" * 400, "9" * 5000]
DATE_PARTS = _listed(DATES)
GRAMMARS = [
    *(NUMBER_PARTS, NUMBER_PARTS, DATE_PARTS, _listed(QUANTITIES), _listed(WORDS)),
    *([*UNITS, *CURRENCY_SIGNS], MARKS, ODDITIES),
]
PROSE = [
    MILL,
    MILL.lower(),
    *(each["text"] for each in QUAKE),
    "Sales rose 25% from $4 million in 2023 to $5 million last year. Of 300 staff, 120 left on"
    ' March 4, 2025. "We are sorry," said Greta Holm, 54, who walked 12 km in 3 hours.',
    "新华社北京3月4日电（记者王喆）云南大理昨天发生6.4级地震，造成12人死亡、30人受伤。"
    "市长李明表示：“救援已经展开。”去年损失为200万元，今年增长百分之五十，达到300万元。",
]
DAYS = [None, date.min, date.max, date(1000, 1, 1), date(8999, 12, 31), date(2024, 2, 29)]
CELLS = [
    *(None, True, 0, -1, 10**400, 10**5000, 1e308, math.nan, math.inf, Decimal("sNaN"), b"\xff"),
    *([], [[]], ["a", None], {"name": None}, {1: 2}, {"a"}, timedelta(1), *DAYS, datetime.max),
    *(datetime.min.replace(tzinfo=UTC), datetime(2025, 3, 4, tzinfo=timezone(timedelta(0, 1)))),
]


def phrase(rng, longest=12, grammars=GRAMMARS):
    """A few of the grammars at a time, so that their fragments meet often."""
    chosen = rng.choices(grammars, k=rng.randint(2, 4))
    gaps = rng.choice([[""], [" "], ["", " "]])
    count = rng.randint(0, longest)
    return "".join(rng.choice(rng.choice(chosen)) + rng.choice(gaps) for _ in range(count))


def mangled(rng, text, grammars=GRAMMARS):
    """The text with a few parts cut out, repeated or replaced."""
    for _ in range(rng.randint(0, 6)):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 0, 1, 3, 10, 80])
        new = rng.choice(["", text[start:end] * 3, phrase(rng, 2, grammars), phrase(rng, 6)])
        text = text[:start] + new + text[end:]
    return text


def renumbered(rng, text):
    return "".join(
        rng.choice(NUMBER_PARTS) if char.isdigit() and rng.random() < 0.15 else char
        for char in text
    )


def prose(rng, base=None):
    base = base or rng.choice(PROSE)
    return rng.choice([phrase(rng, 30), mangled(rng, base), renumbered(rng, base)])


def written_date(rng):
    forms = ["2025-03-04", "2025-03-04T09:15:00+08:00", "March 4, 2025 9:15 AM", "13/04/2025"]
    form = rng.choice([*forms, "2025年3月4日 下午3时", "2 hours ago", "3小时前"])
    grammars = [NUMBER_PARTS, DATE_PARTS, DATE_PARTS, MARKS, ODDITIES]
    return rng.choice([form, renumbered(rng, form), mangled(rng, form), phrase(rng, 6, grammars)])


def rows(rng):
    """One to four reports of about the same thing."""
    base = rng.choice(PROSE)
    found = []
    for _ in range(rng.randint(1, 4)):
        day = rng.choice(
            [written_date(rng), "2025-03-04", "2025-03-09", "1600-01-01", "2199-12-31"]
        )
        row = {"title": phrase(rng), "text": prose(rng, base), "date": day}
        column = rng.choice(
            [*row, "source", "url", "lang", "id", "time", "fetched", phrase(rng, 2)]
        )
        row[column] = rng.choice([rng.choice(CELLS), phrase(rng), f"http://{phrase(rng, 3)}"])
        found.append(row)
    return found
