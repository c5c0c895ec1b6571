import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.grouping.profiles import USAGE_BITS, Kind, Profiles, make_profiles
from newsloom.grouping.retrieval.context import choose_context
from newsloom.grouping.retrieval.neighbours import (
    BAND_SLOTS,
    SLOTS,
    Index,
    Neighbours,
    make_records,
)
from newsloom.grouping.vectors.rarity import Rarity
from newsloom.grouping.vectors.search_names import ONE_AFFAIR, find_search, without_terms
from newsloom.grouping.vectors.sparse import HELD_BY_FIRST, SAME, Vectors
from newsloom.grouping.vectors.views import View, fixed_weighting
from newsloom.models import Article, Elements

quick = settings(derandomize=True, deadline=None, max_examples=30)
WORDS = st.lists(st.sampled_from([f"word{letter}" for letter in "bcdfghjklm"]), max_size=12)


def profiles_of(texts, lang="en"):
    articles = [Article(text, lang=lang) for text in texts]
    return Profiles.of(make_profiles(articles, [Elements()] * len(articles)))


def rarity_of(profiles):
    counts = Rarity()
    counts.add(profiles)
    return counts


@quick
@given(st.text(), st.text(), st.sampled_from(["en", "zh", "ru"]))
def test_any_text_gives_a_profile_of_distinct_terms(title, text, lang):
    (profile,) = make_profiles([Article(text, title, lang=lang)], [Elements(persons=(title,))])
    terms = Profiles.of([profile]).entries >> USAGE_BITS
    assert len(set(terms)) == len(terms)


@quick
@given(st.lists(st.tuples(st.text("ab 台风1.,"), st.sampled_from(["en", "zh"])), max_size=6))
def test_a_profile_does_not_depend_on_the_articles_beside_it(texts):
    articles = [Article(text, text[:4], source=text[:1], lang=lang) for text, lang in texts]
    elements = [Elements(persons=(text[2:],)) for text, _ in texts]
    alone = [make_profiles([a], [e])[0] for a, e in zip(articles, elements, strict=True)]
    assert make_profiles(articles, elements) == alone


def test_traditional_chinese_has_the_profile_of_simplified():
    simplified, traditional = (
        profiles_of([text], "zh") for text in ("台风登陆福建", "颱風登陸福建")
    )
    assert simplified.entries.tolist() == traditional.entries.tolist()


def test_names_are_marked_with_their_kind():
    (profile,) = make_profiles(
        [Article("Valdora mourns", lang="en")], [Elements(locations=("Valdora",))]
    )
    kinds = Profiles.of([profile]).entries >> 7 & 7
    assert sorted(kinds) == [Kind.WORD, Kind.PAIR, Kind.LOCATION]


@quick
@given(st.lists(WORDS, min_size=3, max_size=6))
def test_a_group_s_similarity_is_the_average_of_its_members(documents):
    profiles = profiles_of(map(" ".join, documents))
    vectors = Vectors(profiles, rarity_of(profiles), fixed_weighting())
    members = np.arange(1, len(documents))
    each = vectors.compare(np.zeros_like(members), members)[:, SAME, View.EVENT]
    shares = np.full(len(members), 1 / len(members), np.float32)
    group = vectors.pool(members, shares, np.array([0, len(members)]))
    whole = vectors.compare(np.array([0]), group)[0, SAME, View.EVENT]
    assert np.isclose(whole, each.mean(), atol=1e-5)


@quick
@given(st.lists(WORDS, min_size=1, max_size=6), WORDS)
def test_taking_terms_out_leaves_each_profile_its_others(documents, unwanted):
    profiles = profiles_of(map(" ".join, documents))
    terms = profiles_of([" ".join(unwanted)]).entries >> USAGE_BITS
    before, after = (
        [part.tolist() for part in np.split(entries, bounds[1:-1])]
        for entries, bounds in (profiles, without_terms(profiles, terms))
    )
    assert after == [[e for e in part if e >> USAGE_BITS not in terms] for part in before]


def test_each_script_has_its_own_search_name():
    english = [f"Norvale {word}" for word in ("fined", "hires", "sued", "moves", "wins", "grows")]
    chinese = ["台风登陆", "股市上涨", "大桥通车", "球队夺冠", "电影上映", "学校开学", "粮食丰收"]
    articles = [Article(text, lang="en") for text in english]
    articles += [Article(text, lang="zh") for text in chinese]
    profiles = Profiles.of(make_profiles(articles, [Elements()] * len(articles)))
    name = profiles_of(["Norvale"]).entries >> USAGE_BITS
    assert find_search(profiles, ONE_AFFAIR).terms.tolist() == name.tolist()


def test_a_shared_term_is_held_by_an_article_in_proportion_to_its_rarity():
    profiles = profiles_of(["Valdora"] * 4 + ["Orsk"] * 2)
    vectors = Vectors(profiles, rarity_of(profiles), fixed_weighting())
    held = vectors.compare(np.array([0, 4]), np.array([1, 5]))[:, HELD_BY_FIRST, View.STORYLINE]
    assert np.allclose(held, [1 / 4, 1 / 2])


def test_a_busy_day_does_not_crowd_out_an_old_neighbour():
    profiles = profiles_of(["Valdora inquiry", *["Valdora earthquake rubble"] * 30, "Orsk wins"])
    articles, days = np.arange(1, 33), np.array([0.0, *[200.0] * 31])
    index = Index(make_records(articles, days, profiles, rarity_of(profiles), fixed_weighting()))
    found = index.neighbours(np.array([20, 32]))
    assert found.articles[0, BAND_SLOTS[-2]] == 1
    assert (found.scores[0, : BAND_SLOTS[1]] > 0.95).all()
    assert not found.scores[1].any()


def test_a_large_storyline_is_sampled_and_the_closest_event_comes_whole():
    members = np.array([(1, article // 10, article) for article in range(1000)])
    scores = np.zeros((1, SLOTS), np.float32)
    scores[0, 0] = 0.5
    near = Neighbours(np.full((1, SLOTS), 555), scores, np.zeros((1, 4), np.float32))
    articles, stands_for = choose_context(np.array([2000]), near, members)
    assert set(range(550, 560)) <= set(articles)
    assert len(articles) < 50
    assert abs(stands_for.sum() - 1001) < 32
