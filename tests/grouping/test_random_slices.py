"""Whatever part of a stream arrives, and whatever its rows lack, every row is grouped."""

import json
import random
from pathlib import Path

import pytest
from news import SAMPLE

from newsloom.text.sentences import split_sentences

AFFAIRS = {
    "渡轮明珠号沉没": "打捞 残骸 船长 被拘 家属 赔偿 调查 报告 搜救 结束 部长 辞职 悼念 保险",
    "Marisol ferry disaster": "divers wreck captain held families paid inquiry report search ends",
}


def burst(chance):
    """Dozens of reports on one affair within two days."""
    affair, words = chance.choice(list(AFFAIRS.items()))
    gap = " " if affair.isascii() else ""
    return [
        {
            "title": gap.join([affair, *chance.sample(words.split(), 3)]),
            "text": gap.join([affair, *chance.choices(words.split(), k=40)]),
            "date": f"2025-05-0{chance.randint(6, 7)}T{chance.randint(10, 23)}:{number:02}",
        }
        for number in range(chance.randint(20, 60))
    ]


def stream_slice(chance):
    rows = [json.loads(line) for line in Path(SAMPLE).read_text("utf-8").splitlines()]
    first = chance.randrange(len(rows))
    return [
        {"title": row["title"], "date": row["date"], "text": " ".join(sentences[:3])}
        for row in rows[first : first + chance.randint(1, 30)]
        for sentences in [split_sentences(row["text"])]
    ]


@pytest.mark.parametrize("seed", range(30))
def test_any_slice_is_grouped_with_or_without_texts_dates_and_outlets(archive, seed):
    chance = random.Random(seed)
    outlets = [f"Outlet {chance.getrandbits(30)}" for _ in range(12)]
    shares = {name: chance.choice((0, 0.6, 1, 1)) for name in ("text", "date", "source")}
    rows = [
        {name: value for name, value in row.items() if chance.random() < shares.get(name, 1)}
        for whole in burst(chance) + stream_slice(chance) * (seed % 2)
        for row in [whole | {"source": chance.choice(outlets)}]
    ]
    chance.shuffle(rows)
    cut = chance.choice((0, chance.randrange(len(rows))))
    receipts = [archive.add(part) for part in (rows[:cut], rows[cut:]) if part]

    assert sum(each.added + each.updated + each.unchanged for each in receipts) == len(rows)
    articles = archive.articles(limit=None, copies=True)
    assert len(articles) == sum(each.added for each in receipts)
    storyline_of = {event.id: event.storyline for event in archive.events(limit=None)}
    assert all(storyline_of[each.event] == each.storyline for each in articles)
