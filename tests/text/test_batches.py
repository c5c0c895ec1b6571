import random
from collections import Counter

import numpy as np

from newsloom import Article
from newsloom.text.keywords.spaced import Source, spaced_keywords
from newsloom.text.names.labels import LABELS, decode
from newsloom.text.openings import read_openings
from newsloom.text.page import read_pages, read_roles
from newsloom.text.regexes import lazy_regex

SENTENCES = [
    "LONDON (Reuters) - The Bank of England raised interest rates on Thursday.",
    "Governor Maria Okoye said that inflation had hurt the stock market in Leeds.",
    "“We have never seen prices so high,” Okoye told the World Bank’s board.",
    "\nSign up for our newsletter.\n",
    "Die Regierung in Berlin hat mit der Bundesbank über die Inflation gesprochen.",
    "国家统计局周一在北京发布数据，发言人李明表示物价总体平稳。",
    *("İ", "😀", "\n", "...", "\ud83d"),
]


def articles(count):
    chance = random.Random(0)
    return [
        Article(
            title=chance.choice(["", *SENTENCES[:6]]).strip(),
            text=" ".join(chance.choices(SENTENCES, k=chance.choice([0, 1, 3, 20]))),
        )
        for _ in range(count)
    ]


def keywords(opening, rest="", named="", limit=8):
    return spaced_keywords([Source(opening, rest, named, "en")], limit)[0]


def test_an_articles_names_and_keywords_do_not_depend_on_its_batch():
    given = articles(80)
    together = read_openings(given, keywords=8)
    assert together == [read_openings([each], keywords=8)[0] for each in given]
    assert min(Counter(each.lang for each in together)[lang] for lang in ("en", "zh", "de")) > 2
    assert read_openings([], keywords=8) == []


def test_roles_alone_are_those_of_the_whole_reading():
    given = articles(40)
    pages = read_pages(given, depth=640)
    assert read_roles(given, depth=640) == [[s[:3] for s in page.sentences] for page in pages]


def test_a_word_that_the_text_goes_on_using_leads_the_keywords():
    opening = "\nThe drought and the flood were discussed."
    for word in ("drought", "flood"):
        assert keywords(opening, f"more of the {word}s " * 20, limit=1) == (word,)


def test_keywords_leave_out_names_and_repeats():
    found = keywords("Pensions\nThe pension and the pensions of Harvest staff.", named="Harvest")
    assert sum(word.startswith("pension") for word in found) == 1
    assert "harvest" not in found


def test_a_set_phrase_is_a_keyword_only_where_its_words_stand_together():
    assert "interest rates" in keywords("Rise\nBanks raised interest rates again.")
    assert "interest rates" not in keywords("Rise\nThey lost interest. Rates rose.")


def test_every_name_that_begins_also_ends():
    scores = np.zeros((9, len(LABELS)), np.float32)
    for row, label in enumerate(".ab...ij."):
        scores[row, LABELS.index(label)] = 5
    scores[2, LABELS.index("c")] = scores[7, LABELS.index("k")] = 4
    assert decode(scores, [(0, 4), (5, 9)]) == [[(1, 3, "person")], [(1, 3, "organization")]]


def test_a_lazy_pattern_is_compiled_only_when_used():
    assert lazy_regex("(").pattern == "("
    assert lazy_regex("a+").findall("aa a") == ["aa", "a"]
