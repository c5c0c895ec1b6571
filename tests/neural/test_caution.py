import pytest
import torch
from tiny_task import batch_of, tiny_settings

from newsloom.models import Article
from newsloom.neural import building
from newsloom.neural.caution import Cautious
from newsloom.neural.checkpoints import Description
from newsloom.neural.networks.cues import inside_words
from newsloom.neural.vocabulary import commonest_words

SOURCE = "列车脱轨，救援队抵达《现场》。"


@pytest.fixture(scope="module")
def writer():
    torch.manual_seed(0)
    words = commonest_words([SOURCE, "雨"], 40)
    description = Description("transformer-abs", tiny_settings("transformer-abs"), 0, "", words)
    return building.build(description, None, trained=False).eval()


@torch.no_grad()
def kept_share(writer, written, then):
    """How much of its chance the token `then` keeps under caution. None is the end."""
    vocabulary, chances = writer.vocabulary, []
    for searched in (Cautious(writer), writer):
        memory, state = searched.encode(batch_of(writer, [Article(SOURCE)]))
        for token in (vocabulary.start, *map(vocabulary.ids.get, written)):
            row, _, state = searched.step(torch.tensor([token]), memory, state)
        chances.append(row[0, vocabulary.ids[then] if then else vocabulary.end].item())
    return chances[0] / chances[1]


@pytest.mark.parametrize(
    ("written", "then"),
    [("", "救"), ("列车", "脱"), ("救援队", "现"), ("列车脱轨,", "现"), ("列车脱轨", None)],
)
def test_staying_in_a_clause_or_opening_one_costs_nothing(writer, written, then):
    assert kept_share(writer, written, then) == pytest.approx(1)


@pytest.mark.parametrize(
    ("written", "then"),
    [
        ("列车", "抵"),
        ("列车", "雨"),
        ("抵达", "救"),
        ("救援队", "达"),
        ("救", "抵"),
        ("列车脱", None),
    ],
)
def test_leaving_a_clause_or_ending_inside_it_is_a_leap(writer, written, then):
    assert kept_share(writer, written, then) < 0.25


def test_a_headline_does_not_end_inside_brackets(writer):
    assert kept_share(writer, "《现场》", None) == pytest.approx(1)
    assert kept_share(writer, "《列车脱轨", None) < 0.001


def test_characters_after_the_first_of_a_word_are_inside_it(writer):
    batch = batch_of(writer, [Article("列车抵达，现场。")])
    words, inside = writer.vocabulary.words, inside_words(batch, writer.vocabulary)
    assert [words[each] for each in batch.tokens[inside]] == ["车", "达", "场"]
