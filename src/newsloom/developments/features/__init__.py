"""The signs, all drawn from the coverage itself, that a sentence tells of something important."""

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.developments.coverage import Coverage
from newsloom.developments.features.days import day_features
from newsloom.developments.features.form import form_features
from newsloom.developments.features.persistence import persistence_features
from newsloom.developments.features.retelling import retelling_features
from newsloom.developments.similarity import Pairs, Vectors

Features = dict[str, Floats]


def measure(coverage: Coverage, vectors: Vectors, sentences: Ints, pairs: Pairs) -> Features:
    """One value of each feature for each of the sentences. No feature knows a particular word."""
    features = {
        **form_features(coverage, sentences),
        **day_features(coverage, sentences),
        **persistence_features(coverage, vectors, sentences),
        **retelling_features(coverage, sentences, pairs),
    }
    return {name: values.astype(np.float32) for name, values in features.items()}
