import lzma
from pathlib import Path

import pytest
from named_news import BANK, EVERYTHING

from newsloom import Archive
from newsloom.archive.names.results import UnknownNameError
from newsloom.archive.names.settling import settle_names
from newsloom.errors import InputError
from newsloom.store import name_index
from newsloom.text.names.evidence import Mention
from newsloom.text.names.keys import spelling_key


def days(archive, **filters):
    return sorted(int(article.day[-2:]) for article in archive.articles(**filters))


@pytest.mark.parametrize(
    "typed", ["Halvorsen", "halvorsen chase & co.", "HVC", "$HVC", "HVC.N", "Halvorsen Group"]
)
def test_a_firm_is_one_name_in_any_spelling(named, typed):
    assert named.name(typed).name == "Halvorsen Chase"
    assert days(named, about=typed) == [1, 2, 3]


def test_an_analysts_employer_and_a_late_mention_are_only_mentions(named):
    assert days(named, mentions="Halvorsen") == [1, 2, 3, 4, 5]
    (bank,) = named.names("Halvorsen")
    assert (bank.about, bank.articles) == (3, 5)


def test_a_digest_about_a_firm_cites_no_passing_mention(named):
    digest = named.digest(about="Halvorsen", since="2024-03-01")
    assert {each.date for each in digest.references} <= {row["date"] for row in BANK}
    assert digest.items


def test_a_nickname_is_the_same_person(named):
    assert days(named, mentions="Bill Ashgrove") == days(named, mentions="Ashgrove") == [1, 2]


def test_two_people_with_one_surname_stay_two(named):
    assert days(named, mentions="Bernard Pemberton") == [6]
    assert days(named, mentions="Sarah Pemberton") == [7]
    with pytest.raises(UnknownNameError, match="Bernard Pemberton; Sarah Pemberton"):
        named.articles(about="Pemberton")


def test_both_chinese_scripts_are_one_name(named):
    assert days(named, about="海森銀行") == days(named, about="海森银行") == [8, 9]


@pytest.mark.parametrize("typed", ["张某", "White", "", "' OR 1 --", '"', "title:", "\0"])
def test_the_anonymous_half_a_name_and_nonsense_are_no_names(named, typed):
    with pytest.raises(UnknownNameError):
        named.name(typed)


def test_a_misspelt_name_is_answered_with_the_near_one(named):
    with pytest.raises(UnknownNameError, match="nearest: Halvorsen Chase"):
        named.name("Halvorson")


def test_a_name_that_the_tagger_misses_is_found_in_headlines(named):
    named.add(
        [{"title": "快送优选关闭次日达业务", "text": "平台称业务调整。", "date": "2024-03-20"}]
    )
    assert days(named, about="快送优选") == [20]


def test_elements_go_by_the_archives_names(named):
    (article,) = named.articles(since="2024-03-03", until="2024-03-03")
    for target in (article, article.event, article.storyline):
        assert named.elements(target).organizations[0] == "Halvorsen Chase"


def test_statements_are_the_speakers_own_and_equal_their_citations(named):
    said = named.statements("Bill Ashgrove").sentences
    assert any("never sell such loans" in each.text for each in said)
    assert not any("dividend" in each.text for each in said)
    for each in said:
        (cited,) = each.citations
        assert named.article(cited.article).text[cited.start : cited.end] == each.text


def test_adding_in_parts_and_backwards_gives_the_same_names(named, archive):
    archive.add(EVERYTHING[:1:-1])
    archive.add(EVERYTHING[:2])
    assert archive.names() == named.names()


def test_a_revision_changes_the_names_and_undo_changes_them_back(named):
    before = named.names()
    senator = next(row for row in EVERYTHING if "Bernard" in row["text"])
    named.add([{**senator, "text": senator["text"].replace("Bernard", "Gerald")}])
    assert [each.name for each in named.names("Pemberton")] == [
        "Gerald Pemberton",
        "Sarah Pemberton",
    ]
    named.undo()
    assert named.names() == before


def test_an_alias_joins_languages_lasts_and_can_be_undone(named):
    before = named.names()
    assert "海森银行" in named.alias("Halvorsen Chase", "海森銀行", "海森集团").spellings
    assert named.history()[0].description.startswith("Joined the spellings Halvorsen Chase = ")
    named.add([{"title": "海森集团发债", "text": "海森集团今天发行债券。", "date": "2024-03-21"}])
    assert days(named, about="HVC") == days(named, about="海森银行") == [1, 2, 3, 8, 9, 21]
    named.undo()
    named.undo()
    assert (named.names(), named.aliases()) == (before, [])


@pytest.mark.parametrize("parted", ["Halvorsen", "Halvorsen Chase"])
def test_a_parted_spelling_stays_apart_until_it_is_joined_again(named, parted):
    named.part(parted)
    named.add([{**BANK[1], "url": None, "title": "Halvorsen trims more", "date": "2024-03-22"}])
    assert days(named, about="Halvorsen") == [3]
    named.alias("Halvorsen Chase", "Halvorsen")
    assert days(named, about="Halvorsen") == [1, 2, 3, 22]


def test_an_alias_gives_a_surname_to_one_of_its_bearers(named):
    named.alias("Sarah Pemberton", "Pemberton")
    assert days(named, about="Pemberton") == [7]
    assert days(named, about="Bernard Pemberton") == [6]


@pytest.mark.parametrize(
    "correct",
    [
        lambda archive: archive.alias("Halvorsen"),
        lambda archive: archive.alias("Halvorsen", "HALVORSEN Inc"),
        lambda archive: archive.alias("Halvorsen", "?"),
        lambda archive: archive.alias("Nobody Known", "Nor This"),
        lambda archive: archive.alias("Pemberton", "Halvorsen"),
        lambda archive: archive.part("Nobody Known"),
        lambda archive: archive.part("Halvorsen", name="Sarah Pemberton"),
    ],
)
def test_a_correction_that_makes_no_sense_changes_nothing(named, correct):
    with pytest.raises(InputError):
        correct(named)
    assert len(named.history()) == 1


def test_removal_leaves_no_trace_of_a_name_or_its_alias(named, named_db):
    named.alias("Dana Whitlock", "D. Whitlock")
    named.remove(*named.articles(mentions="Dana Whitlock"))
    assert days(named, mentions="Halvorsen") == [1, 2, 3, 5]
    assert b"whitlock" not in Path(named_db).read_bytes().lower()


@pytest.mark.parametrize("version", [1, 2])
def test_upgrading_fills_the_index(version, tmp_path):
    stored = Path(__file__).parents[1] / "archive" / "formats" / f"{version}.db.xz"
    (tmp_path / "old.db").write_bytes(lzma.decompress(stored.read_bytes()))
    with Archive(tmp_path / "old.db") as archive:
        (first,) = archive.names(limit=1)
        assert len(archive.articles(about=first.name)) == first.about > 0


def index(archive, *articles):
    """Add headlines with the names given, whatever the tagger makes of them."""
    archive.add(
        {"title": title, "date": f"2024-04-{day:02}"} for day, (title, _) in enumerate(articles, 1)
    )
    numbers = {each.title: int(each.id[1:]) for each in archive.articles()}
    with archive._writing() as db:
        for title, mentions in articles:
            name_index.unindex(db, numbers[title])
            name_index.index(db, numbers[title], name_index.rows_of(mentions))
        settle_names(db)


def firm(written, *short, about=True):
    key = spelling_key(written)
    ties = tuple((spelling_key(each), key, "defined", each) for each in short)
    return Mention(key, about, written, "organization", ties)


def test_news_of_a_unit_is_news_of_the_firm_whose_whole_name_it_bears(archive):
    index(
        archive,
        ("Brimlow gains", [firm("Brimlow")]),
        ("Brimlow Cloud fails", [firm("Brimlow Cloud")]),
        ("Oil will fall, says Brimlow Capital", [firm("Brimlow Capital", about=False)]),
        ("Valdora gains", [firm("Valdora Bank", "Valdora")]),
        ("Valdora rises", [firm("Valdora")]),
        ("Valdora Telekom falls", [firm("Valdora Telekom")]),
    )
    assert days(archive, about="Brimlow") == [1, 2]
    assert days(archive, about="Valdora Bank") == [4, 5]


def test_a_short_form_counts_in_a_chinese_headline_where_it_was_not_tagged(archive):
    index(
        archive,
        ("海银裁员", [firm("海森银行", "海银")]),
        ("监管部门调查海银", [firm("海森银行", about=False)]),
        ("油价将跌，海银分析师称", [firm("海森银行", "海银", about=False)]),
        ("上海银楼开业", [firm("上海银楼")]),
        ("上海银价上涨", []),
    )
    assert days(archive, about="海森银行") == [1, 2]


def test_two_characters_are_a_name_if_headlines_have_them_apart_from_longer_ones(archive):
    index(
        archive,
        ("快送涨价", []),
        ("快送回应涨价", []),
        ("物流企业合并", [firm("东澜快送技术公司")]),
        ("泓舟航运扩建", [firm("泓舟航运")]),
    )
    assert days(archive, about="快送") == [1, 2]
    with pytest.raises(UnknownNameError, match="nearest: 泓舟航运"):
        archive.name("舟航")


def test_similar_names_are_offered_but_not_those_already_joined(archive):
    index(
        archive,
        ("Brimlow gains", [firm("Brimlow")]),
        ("Brimlow Cloud fails", [firm("Brimlow Cloud")]),
        ("Board meets", [firm("Tessmoor Rail Board")]),
        ("Board acts", [firm("Rail Board of Tessmoor")]),
    )
    similar = {
        each.name: [other.name for other in archive.similar_names(each.name)]
        for each in archive.names()
    }
    assert similar["Brimlow"] == ["Brimlow Cloud"]
    assert similar["Brimlow Cloud"] == ["Brimlow"]
    assert similar["Tessmoor Rail Board"] == ["Rail Board of Tessmoor"]
    archive.alias("Brimlow", "Brimlow Cloud")
    assert archive.similar_names("Brimlow") == []
