import pytest

from newsloom.learning.linear import LinearModel

MODEL = LinearModel({"left": {"will": 2.0}, "right": {"said": -1.0}}, bias=0.5)


def test_a_saved_model_adds_the_weights_of_the_values_that_it_knows(tmp_path):
    MODEL.save(tmp_path / "model.json.gz")
    model = LinearModel.load(tmp_path / "model.json.gz")
    assert model.score({"right": ["said", "will"], "left": ["will"]}) == 1.5


@pytest.mark.parametrize("features", [{"left": []}, {"left": [], "right": [], "verb": []}])
def test_a_missing_or_unknown_feature_is_an_error(features):
    with pytest.raises(ValueError, match="differ"):
        MODEL.score(features)
