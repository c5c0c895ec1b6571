# ruff: noqa: E501
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import newsloom as nl
from newsloom.grouping.threads.focus import with_focus
from newsloom.grouping.threads.naming import elsewhere
from newsloom.grouping.titles.distinct import distinct_titles
from newsloom.grouping.titles.naming import Untitled, storyline_titles
from newsloom.grouping.titles.ranking import Reading, rank_names
from newsloom.grouping.titles.sample import spread
from newsloom.grouping.titles.standing import share_bearing_out
from newsloom.grouping.titles.tours import name_of_tour
from newsloom.models import Article, Elements, Storyline
from newsloom.text.elements import combine_elements, extract_elements
from newsloom.text.language import detect_language

BAILOUT = """
Valdora asks for help as banks totter | Valdora asked its neighbours for a bailout on Monday after its two largest banks ran short of cash.
Ministers meet through the night | Finance ministers met to agree the terms of a bailout for Valdora, officials said.
Savers queue in Valdora | Savers lined up at cash machines on Saturday, fearing that the Valdora bailout would cost them their deposits.
Valdora parliament rejects levy | Lawmakers in Valdora threw out a levy on deposits, putting the bailout in doubt.
Valdora clinches last-minute bailout | Valdora secured a bailout on Sunday by agreeing to close its second bank.
Banks reopen under tight controls | Banks in Valdora reopened on Thursday, days after the bailout was signed.
"""
QUAKE = """
青川岭县发生6.8级地震 | 7日9时，青川岭县发生6.8级地震，震源深度10千米，部分房屋倒塌。
青川岭6.8级地震已致32人遇难 | 记者从指挥部获悉，青川岭地震已造成32人遇难，救援仍在进行。
各方力量驰援灾区 | 青川岭地震发生后，消防和医疗队伍连夜赶赴灾区。
受灾群众住进板房 | 青川岭6.8级地震发生一周来，受灾群众陆续搬入活动板房。
灾区学校复课 | 青川岭地震灾区的中小学今天全部复课。
灾后重建启动 | 青川岭地震灾后恢复重建工作今天正式启动。
"""
VISITS = "\n".join(
    f"林远山举行仪式欢迎{land}总统访华 | 主席林远山今天举行仪式，欢迎{land}总统访华。林远山同{land}总统会谈。"
    for land in ("智利", "肯尼亚", "芬兰", "秘鲁", "加纳", "蒙古")
)
ACCUSED = """
Haldane faces claim from former aide | A former aide made an allegation of assault against Corwin Haldane on Monday.
Second aide accuses Haldane | A second complaint of assault against Haldane reached the committee.
Haldane opens fraud inquiry | Senator Corwin Haldane opened an inquiry into fraud at the port, a scandal that has cost millions.
Haldane names fraud expert | The Haldane fraud inquiry hired an expert as the scandal at the port widened.
Port chief quits over scandal | The port's chief quit over the scandal, Haldane said, as the fraud inquiry began.
"""


def read(lines):
    rows = [line.partition(" | ") for line in lines.strip().split("\n")]
    articles = [Article(text, title, lang=detect_language(title)) for title, _, text in rows]
    return articles, combine_elements(extract_elements(a.title, a.text) for a in articles)


def storyline_title(articles, elements, former=None):
    return storyline_titles([Untitled(articles, elements, former)])[0]


def offered(lines):
    articles, elements = read(lines)
    return rank_names(Reading.of(articles, elements, articles[0].lang))


def test_an_affair_is_named_by_a_word_that_its_headlines_hardly_use():
    assert storyline_title(*read(BAILOUT)) == "Valdora bailout"


def test_a_chinese_name_is_made_of_whole_words():
    assert storyline_title(*read(QUAKE)) in ("青川岭地震", "青川岭6.8级地震")
    assert "青川岭级地震" not in offered(QUAKE)


def test_the_name_is_in_the_language_of_most_articles():
    assert storyline_title(*read(BAILOUT + QUAKE.split("\n")[1])) == "Valdora bailout"


@pytest.mark.parametrize("kind", ["persons", "organizations", "locations"])
def test_a_host_is_not_given_the_title_and_journey_of_his_guests(kind):
    names = rank_names(Reading.of(read(VISITS)[0], Elements(**{kind: ("林远山",)}), "zh"))
    assert names
    assert not {"林远山总统访华", "林远山总统"} & set(names)


def test_a_person_is_not_joined_to_a_wrong_or_to_another_s_scandal():
    names = {name.removeprefix("Corwin ") for name in offered(ACCUSED)}
    assert "Haldane fraud inquiry" in names
    assert not {"Haldane assault", "Haldane fraud", "Haldane scandal"} & names


def test_a_word_for_a_case_is_not_made_up():
    assert not [name for name in offered(QUAKE) if name.endswith(("案", "事件"))]


@pytest.mark.parametrize(
    ("lines", "claim"),
    [
        ("网传青山电器破产\n青山电器破产消息不实\n青山电器否认破产\n青山电器破产系谣言", "破产"),
        (
            "Brimlow denies bankruptcy | Brimlow denied talk of a bankruptcy on Monday.\n"
            "Brimlow bankruptcy is a rumour, says chief | Shares in Brimlow fell.\n"
            "No bankruptcy at Brimlow | There will be no bankruptcy at Brimlow, its chief said.",
            "bankruptcy",
        ),
    ],
)
def test_what_the_articles_deny_is_no_name(lines, claim):
    assert not [name for name in offered(lines) if claim in name]


def test_what_is_only_feared_is_no_name():
    lines = """
    Markets fret over Valdora | A Valdora default would shake markets, analysts said.
    Bankers warn Valdora | Banks could fail in a Valdora default, their lobby said.
    Valdora talks drag on | If the talks fail, a Valdora default is days away.
    Valdora raises its limit | The vote ended talk of a Valdora default.
    """
    assert "Valdora default" not in offered(lines)


def test_a_lender_is_not_given_its_borrower_s_crisis():
    lines = """
    Brimland backs new loan | Ministers in Brimland met on Monday to discuss Valdora's debt crisis.
    Brimland weighs its bill | Voters fear the cost of the debt crisis for Brimland, a poll found.
    Brimland urges reform | Only reform can end Valdora's deepening debt crisis, Brimland said.
    Brimland hosts talks | Leaders will meet in Brimland next week on Valdora's debt crisis.
    """
    elements = Elements(("Brimland", "Valdora"))
    names = rank_names(Reading.of(read(lines)[0], elements, "en"))
    assert "Valdora debt crisis" in names
    assert "Brimland debt crisis" not in names


def test_two_who_discuss_a_merger_are_not_its_sides():
    lines = """
    Haldane to discuss Acme/Brimlow merger with Orwin | Premier Haldane and President Orwin will review the merger on Friday.
    No decision on merger | Talks between Haldane and Orwin on the merger ended on Friday.
    Merger in doubt | Neither side moved, said Haldane and Orwin, and the merger may lapse.
    """
    elements = Elements(persons=("Haldane", "Orwin"))
    names = rank_names(Reading.of(read(lines)[0], elements, "en"))
    assert names
    assert not {"Haldane–Orwin merger", "Orwin–Haldane merger"} & set(names)


def test_an_ordinary_word_that_opens_several_names_is_no_subject():
    lines = """
    Inquiry widens | Police said the General Foundry strike had spread to General Shipping.
    Talks fail | Managers at General Shipping said the strike at General Foundry would go on.
    Pickets stay | A strike at General Castings began, and the strike at General Foundry held.
    """
    assert "General strike" not in offered(lines)


@pytest.mark.parametrize(
    ("told", "title"),
    [
        ("将对智利、秘鲁和加纳进行国事访问", "林远山访问智利、秘鲁、加纳"),
        ("在访问期间会见智利、秘鲁和加纳总统", None),
    ],
)
def test_a_tour_is_named_by_all_its_stops(told, title):
    lines = f"林远山{told} | 主席林远山{told}。\n各界期待来访 | 当地人士欢迎林远山访问智利。"
    elements = Elements(("智利", "秘鲁", "加纳"), ("林远山",))
    sample = Reading.of(read(lines)[0], elements, "zh").sample
    assert name_of_tour("林远山主席访问", sample, elements) == title


@pytest.mark.parametrize(
    ("title", "focused"),
    [
        ("Valdora bailout", "Valdora bailout: Corwin Haldane"),
        ("Valdora scandal", None),
    ],
)
def test_a_period_is_set_apart_by_a_name_but_no_person_is_tied_to_a_scandal(title, focused):
    elements = Elements(("Valdora",), ("Corwin Haldane",))
    readings = [Reading.of(read(each)[0], elements, "en") for each in (ACCUSED, BAILOUT)]
    found = [
        with_focus(title, *pair, None) for pair in zip(readings, elsewhere(readings), strict=True)
    ]
    assert found == [focused, None]


def test_a_war_is_not_named_for_what_one_side_does():
    towns = [first + second for first in "青白黑红黄绿" for second in "山河湖岭谷"]
    lines = "\n".join(
        f"东军袭击{town} 西军还击 | 东澜称，东军袭击{town}。西岭称，西军在{town}还击。"
        for town in towns
    )
    elements = Elements(("东澜", "西岭"), (), ("东军", "西军"))
    names = rank_names(Reading.of(read(lines)[0], elements, "zh"))
    assert not [name for name in names if name.startswith(("东军", "西军"))]


def test_articles_that_share_no_name_give_the_most_central_headline():
    lines = "Rare owl seen in park\nCrowds flock to park to see rare owl\nCrowds thin"
    assert storyline_title(*read(lines)) == "Crowds flock to park to see rare owl"


def test_among_opinion_pieces_alone_the_subject_is_the_title():
    text = "I think Corwin Haldane is wrong, and we should say so. Let's be honest: you know it."
    columns = [
        Article(text, title, url="https://bugle.example/opinion/1", lang="en")
        for title in ("Haldane must go", "Why I despair of Haldane")
    ]
    assert storyline_title(columns, Elements(persons=("Corwin Haldane",))) == "Corwin Haldane"


def test_a_title_stays_while_it_is_nearly_as_good_as_the_best():
    (other,) = {"青川岭地震", "青川岭6.8级地震"} - {storyline_title(*read(QUAKE))}
    assert storyline_title(*read(QUAKE), former=other) == other


@pytest.mark.parametrize("former", ["Valdora default", "Savers queue in Valdora", "Valdora"])
def test_a_title_goes_when_it_is_unfounded_or_far_outdone(former):
    assert storyline_title(*read(BAILOUT), former=former) == "Valdora bailout"


def test_a_place_inside_another_is_not_made_its_partner():
    lines = QUAKE.replace("青川岭", "东澜青川岭")
    assert not [name for name in offered(lines) if "与" in name]


@pytest.mark.parametrize(
    ("title", "lines", "is_borne_out"),
    [
        ("Valdora bailout", BAILOUT, True),
        ("Valdora default", BAILOUT, False),
        ("Savers queue in Valdora", BAILOUT, True),
        ("青川岭地震", QUAKE, True),
        ("青川岭地震瞒报", QUAKE, False),
    ],
)
def test_articles_bear_out_only_a_title_whose_words_they_use(title, lines, is_borne_out):
    assert bool(share_bearing_out(title, read(lines)[0])) == is_borne_out


def test_a_growing_storyline_adds_at_most_its_newest_article_to_its_sample():
    for size in range(2, 1000):
        sample = spread(range(size))
        assert set(sample) <= {*spread(range(size - 1)), size - 1}
        assert min(size, 28) <= len(sample) <= 56
        assert sample[-1] + 1 >= 0.96 * size


def storyline(number, title, start):
    return Storyline(f"s{number}", title, "over", start, start, 1, 1, 1, "en", Elements())


@pytest.mark.parametrize(
    ("starts", "marks"),
    [
        (("2024-03-04", "2024-05-01"), ("2024-03", "2024-05")),
        (("2024-03-04", "2024-03-09"), ("2024-03-04", "2024-03-09")),
        (("2024-03-04", "2024-03-04"), ("s0", "s1")),
        (("2024-03-04", None), ("2024-03", "s1")),
    ],
)
def test_equal_titles_are_told_apart_by_the_least_that_does_it(starts, marks):
    shown = [storyline(number, "Mill fire", start) for number, start in enumerate(starts)]
    titles = distinct_titles([*shown, storyline(9, "Mill sale", starts[0])])
    assert titles == {f"s{number}": f"Mill fire ({mark})" for number, mark in enumerate(marks)}


@pytest.mark.parametrize(
    ("lang", "mark"), [("en", "reports of 2023-10 – 2024-02"), ("zh", "2023-10 – 2024-02 的报道")]
)
def test_months_of_coverage_are_not_passed_off_as_the_date_of_the_affair(lang, mark):
    long = replace(storyline(0, "Mill strike", "2023-10-09"), end="2024-02-01", lang=lang)
    titles = distinct_titles([long, storyline(1, "Mill strike", "2024-06-03")])
    assert titles == {"s0": f"Mill strike ({mark})", "s1": "Mill strike (2024-06)"}


def test_a_list_tells_equal_titles_apart_but_leaves_a_users_own(tmp_path):
    rows = [
        {"title": "Morning briefing", "text": "A storm closed the harbour.", "date": "2020-03-04"},
        {"title": "Morning briefing", "text": "The chess final was drawn.", "date": "2024-05-01"},
    ]
    with nl.Archive(tmp_path / "news.db") as archive:
        archive.add(rows)
        if archive.count("storylines") == 1:
            archive.split([archive.events()[0].id])
        listed = archive.storylines(sort="date")
        assert [each.title[-9:] for each in listed] == ["(2024-05)", "(2020-03)"]
        archive.rename(listed[0], "Morning briefing")
        assert [each.title for each in archive.storylines(sort="date", since="2020-01-01")] == [
            "Morning briefing",
            "Morning briefing (2020-03)",
        ]


PIECES = [*'ab -|:【】."《》\n\0İ', "台风", "青山", " Acme ", " of ", "'s ", " Corp", "deal "]


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), min_size=1, max_size=3),
    st.sampled_from(["en", "zh", "fr"]),
    st.booleans(),
)
def test_every_storyline_gets_a_title_on_one_line(texts, lang, titled):
    articles = [Article(text, text * titled, lang=lang) for text in texts * 5]
    title = storyline_title(articles, Elements(("青山",), (), ("Acme",)))
    assert title.strip()
    assert "\n" not in title
