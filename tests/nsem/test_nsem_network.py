import math

import numpy as np
import pytest
import torch

from newsloom.models import Elements
from newsloom.neural.nsem import network
from newsloom.neural.nsem.coverage import coverage, key_elements
from newsloom.neural.nsem.documents import make_document
from newsloom.neural.nsem.model import Slots
from newsloom.neural.nsem.settings import NsemSettings
from newsloom.neural.nsem.words import Lexicon, unit

SMALL = {"slots": 6, "dimensions": 4, "steps": 150, "learning_rate": 0.1, "preset": "paper"}


def logs(*chances):
    return torch.tensor([chances]).log()


def trained(**changes):
    """Random layers before and after training on six bodies, whose titles look nothing alike."""
    settings, chance = NsemSettings.read(SMALL | changes), np.random.default_rng(1)
    layers = Slots.untrained(settings).layers
    before = layers.copy()
    bodies, titles = unit(chance.standard_normal((2, 6, 16), np.float32))
    previous = np.log(np.eye(6, dtype=np.float32) * 0.94 + 0.01)
    examples = network.Examples(bodies, titles, ~np.eye(6, dtype=bool), previous, np.ones(6, bool))
    network.train(layers, examples, settings, chance)
    return [
        [
            network.log_chances(each[0], bodies, settings),
            network.log_chances(each[1], titles, settings),
        ]
        for each in (before, layers)
    ]


def nearest_titles(bodies, titles):
    return (
        network.divergence(torch.tensor(bodies)[:, None], torch.tensor(titles)).argmin(1).tolist()
    )


def test_the_ranking_loss_is_a_hinge_on_two_divergences():
    body, near, far = logs(0.9, 0.1), logs(0.8, 0.2), logs(0.1, 0.9)
    to_near = 0.9 * math.log(0.9 / 0.8) + 0.1 * math.log(0.1 / 0.2)
    to_far = 0.8 * math.log(9)
    [[own, other]] = network.similarities(body, torch.cat([near, far]), inner_product=False)

    def loss(own, other):
        return network.ranking_loss(own[None], other[None, None], torch.ones(1, 1), 0.5).item()

    assert loss(own, other) == 0
    assert loss(other, own) == pytest.approx(0.5 + to_far - to_near)


def test_the_inner_product_is_the_chance_that_body_and_title_fall_in_one_slot():
    alike = network.similarities(logs(0.9, 0.1), logs(0.8, 0.2), inner_product=True)
    assert alike.exp().item() == pytest.approx(0.74)


def test_the_ranking_loss_teaches_each_body_its_own_title():
    before, after = trained(previous_weight=0, margin=0.5)
    assert nearest_titles(*before) != nearest_titles(*after) == list(range(6))


def test_the_loss_against_the_previous_period_teaches_its_slots():
    (before, _), (after, _) = trained(ranking_weight=0)
    assert before.argmax(1).tolist() != after.argmax(1).tolist() == list(range(6))


def test_a_name_is_one_counted_token_in_its_own_group():
    elements = Elements(locations=("Port Averil",), persons=("Ines Calvo",))
    document = make_document("Port Averil floods", "Ines Calvo toured Port Averil.", elements)
    assert document.body[:3] == ({"port averil": 2}, {"ines calvo": 1}, {})
    assert document.title[:3] == ({"port averil": 1}, {}, {})


def test_groups_lie_side_by_side_and_an_absent_one_is_null():
    lexicon, text = Lexicon(NsemSettings(), lambda _: {}, 0), ({"oslo": 1}, {}, {}, {"flood": 2})
    lexicon.load([text])
    [vector] = lexicon.embed([lexicon.weigh(text)])
    assert vector.reshape(4, 100).any(1).tolist() == [True, False, False, True]


def test_tf_idf_drops_the_keyword_that_every_article_has():
    lexicon = Lexicon(NsemSettings(keywords=1), lambda _: {}, 0)
    bodies = [({}, {}, {}, {"news": 1, word: 1}) for word in ("flood", "strike", "vote")]
    lexicon.load(bodies)
    lexicon.count(bodies)
    assert list(lexicon.weigh(bodies[0])[3]) == ["flood"]


def test_word2vec_draws_together_the_elements_that_share_articles():
    lexicon = Lexicon(NsemSettings(word_epochs=30), lambda _: {}, 100)
    bodies = [({}, {}, {}, {f"{topic}-{at}": 1 for at in range(8)}) for topic in range(20)]
    lexicon.load(bodies)
    lexicon.train(bodies, np.random.default_rng(0))
    one, same, other = lexicon.embed([({}, {}, {}, {word: 1}) for word in ("0-0", "0-1", "1-0")])
    assert one @ same > one @ other + 0.3


def test_coverage_counts_the_shared_key_elements():
    today = key_elements([({"oslo": 1}, {}, {}, {"flood": 3, "dam": 2, "rain": 1})], 2)
    past = key_elements([({"oslo": 1}, {}, {}, {"rain": 3, "dam": 2})], 2)
    assert coverage(today, past) == 2
