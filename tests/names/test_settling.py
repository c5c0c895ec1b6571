import random
from contextlib import closing
from pathlib import Path

import pytest

from newsloom.archive.names.settling import settle_names
from newsloom.store import database, name_index, names
from newsloom.text.names.evidence import Mention
from newsloom.text.names.keys import fullness, spelling_key


def mention(written, kind="person", **ties):
    key = spelling_key(written)
    tied = tuple((spelling_key(short), key, tie, short) for short, tie in ties.items())
    return Mention(key, True, written, kind, tied)


@pytest.fixture
def db():
    with closing(database.connect(Path(":memory:"), create=True)) as db:
        yield db


def name_of(db, written, mentions):
    for number, each in enumerate(mentions):
        name_index.index(db, number, name_index.rows_of([each]))
    settle_names(db)
    return names.spellings_keyed(db, [spelling_key(written)])[0].name


@pytest.mark.parametrize(
    ("in_full", "by_a_namesake", "alone", "name"),
    [(9, 0, 4, "annlee"), (9, 5, 4, "lee"), (2, 0, 4, "lee"), (9, 0, 1, "lee")],
)
def test_only_the_well_known_go_by_a_surname_alone(db, in_full, by_a_namesake, alone, name):
    mentions = [mention("Ann Lee", Lee="used")] * in_full + [mention("Lee")] * alone
    mentions += [mention("Tom Lee", Lee="used")] * by_a_namesake
    assert name_of(db, "Lee", mentions) == name


def test_a_country_is_not_the_person_who_bears_its_name(db):
    mentions = [mention("Ann Jordan", Jordan="used")] * 9 + [mention("Jordan", "location")] * 6
    assert name_of(db, "Jordan", mentions) == "jordan"


@pytest.mark.parametrize(
    ("ties", "name"),
    [
        ({"安娜": "possible"}, "安娜莫雷诺"),
        ({"安娜": "used", "路易斯": "apart"}, "安娜莫雷诺"),
        ({"路易斯": "apart"}, "莫雷诺"),
        ({"安娜": "used", "安妮": "used"}, "莫雷诺"),
    ],
)
def test_in_chinese_a_foreigners_surname_is_the_usual_name(db, ties, name):
    mentions = [mention(f"{given}·莫雷诺", 莫雷诺=tie) for given, tie in ties.items()]
    assert name_of(db, "莫雷诺", [mention("莫雷诺")] * 9 + mentions) == name
    assert names.name_meant(db, "莫雷诺") == name


def test_a_chinese_brand_is_its_group_and_not_one_of_its_trades(db):
    mentions = [mention("泓舟地产", "organization", 泓舟="formed")] * 3
    mentions += [mention("泓舟集团", "organization", 泓舟="formed")]
    assert name_of(db, "泓舟", mentions) == "泓舟集团"


def test_an_acronym_of_two_bodies_joins_neither(db):
    bodies = ("National Rail Board", "Northern Reserve Bank")
    mentions = [mention(each, "organization", NRB="defined") for each in bodies]
    assert name_of(db, "NRB", [*mentions, mention("NRB", "organization")]) == "nrb"


@pytest.mark.parametrize("seed", range(8))
def test_any_order_of_adding_and_deleting_gives_the_names_of_what_is_left(db, seed):
    chance = random.Random(seed)
    spellings = sorted({"Xy" + "z" * chance.randrange(6) + chance.choice("ab") for _ in range(14)})

    def any_mention():
        full = chance.choice(spellings)
        shorter = [each for each in spellings if fullness(each.lower()) < fullness(full.lower())]
        ties = ("defined", "formed", "used", "used", "possible", "apart")
        chosen = {each: chance.choice(ties) for each in shorter if chance.random() < 0.15}
        return mention(full, chance.choice(("person", "organization")), **chosen)

    articles = [[any_mention()] for _ in range(40)]
    gone = set(chance.sample(range(40), 15))
    for number in chance.sample(range(40), 40):
        name_index.index(db, number, name_index.rows_of(articles[number]))
        settle_names(db)
    for number in gone:
        name_index.unindex(db, number)
        settle_names(db)
    with closing(database.connect(Path(":memory:"), create=True)) as at_once:
        for number in set(range(40)) - gone:
            name_index.index(at_once, number, name_index.rows_of(articles[number]))
        settle_names(at_once)
        for table in ("spellings", "name_evidence"):
            query = f"SELECT * FROM {table}"
            assert db.execute(query).fetchall() == at_once.execute(query).fetchall()
