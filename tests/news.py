"""Invented articles whose right grouping is obvious."""

import json
import random
from importlib.resources import files
from pathlib import Path

from newsloom.text.sentences import split_sentences

SAMPLE = str(files("newsloom") / "sample" / "articles.jsonl")

MILL = (
    "The Ardley paper mill will close in June with the loss of 340 jobs, its owner Norwood Fibre"
    " said on Tuesday. The mill has made newsprint beside the river Teel since 1921. Norwood Fibre"
    " blamed falling demand and the price of gas. Union leader Greta Holm said that workers had"
    " learned of the plan from the radio, and called for talks with the regional government."
    " The town council will meet on Friday to discuss the future of the site."
)

QUAKE = [
    {
        "title": "Strong earthquake shakes Valdora, killing 12",
        "text": "A strong earthquake struck the city of Valdora on Monday, killing 12 people and"
        " toppling a bell tower. Rescuers searched the rubble of the old market in Valdora for"
        " survivors. Mayor Ines Calvo declared an emergency after the magnitude 6.4 earthquake.",
        "date": "2025-03-03",
        "source": "Daily Bugle",
    },
    {
        "title": "Valdora earthquake kills 12 as rescuers search rubble",
        "text": "Rescuers in Valdora dug through rubble on Monday after a magnitude 6.4 earthquake"
        " killed 12 people. The earthquake brought down the bell tower beside the old market."
        " Ines Calvo, the mayor of Valdora, declared an emergency.",
        "date": "2025-03-03",
        "source": "Evening Star",
    },
]

ELECTION = [
    {
        "title": f"Orsk wins Belmark presidential election, {outlet} count shows",
        "text": f"{opening} Opposition leader Pavel Orsk won 54 percent of the vote in Belmark's"
        f" presidential election, beating President Lena Dravin. {ending}",
        "date": "2025-03-05",
        "source": outlet,
    }
    for outlet, opening, ending in [
        ("Bugle", "Belmark has chosen a new president.", "Dravin conceded before midnight."),
        ("Star", "Voters ended twelve years of one-party rule.", "Turnout reached a record."),
        ("Herald", "Crowds filled the capital's squares.", "Observers called the ballot fair."),
        ("Post", "The electoral commission has finished counting.", "He takes office in May."),
        ("Times", "An upset has stunned the governing party.", "Orsk promised tax reform."),
    ]
]


def grouping(archive):
    """Every article's ids, to compare two archives by."""
    return sorted((a.id, a.title, a.event, a.storyline, a.copy_of) for a in archive.articles())


def write_stream(path, size):
    """`size` distinct articles: the sample again and again, in later years and other orders."""
    rows = [json.loads(line) for line in Path(SAMPLE).read_text("utf-8").splitlines()]
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as out:
        for number in range(size):
            row = rows[number % len(rows)]
            sentences = split_sentences(row["text"])
            text = " ".join(chance.sample(sentences, len(sentences) - 1))
            date = f"{1900 + number // len(rows)}{row['date'][4:]}"
            out.write(json.dumps({"title": row["title"], "text": text, "date": date}) + "\n")
    return path
