"""Learn which words can name a kind of affair, or cannot end a name, from labelled ones.

A multilingual encoder carries this over to the other common words.
Only the resulting score of each word is shipped.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict

from newsloom.grouping.titles.phrases import is_content
from newsloom.grouping.titles.ranking import A_KIND
from newsloom.text.language import has_han
from newsloom.text.names.lexicon import lexicon
from newsloom.text.tagging import segment
from newsloom.text.tokens import fold, words

VOCABULARY = 7000
LEAST_APTNESS = 0.1


def common_words(texts: Iterable[str], lang: str) -> list[str]:
    counts = Counter()
    for text in texts:
        counts.update(set(segment(fold(text), guess=False) if lang == "zh" else words(text)))
    lowercase = lexicon("en").lowercase
    usable = (
        word
        for word, _ in sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
        if word.isalpha() and is_content(word)
        if (has_han(word) if lang == "zh" else lowercase.get(word, 0) >= 3)
    )
    return list(usable)[:VOCABULARY]


def encode(vocabulary: Sequence[str]) -> np.ndarray:
    import torch
    from teachers import load_encoder

    tokenizer, model = load_encoder()
    encoded = tokenizer(list(vocabulary))["input_ids"]
    lengths = np.array([len(each) for each in encoded])
    vectors = np.zeros((len(encoded), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            for batch in np.array_split(alike, len(alike) // 256 + 1):
                states = model(torch.tensor([encoded[at] for at in batch])).last_hidden_state
                vectors[batch] = states.mean(1).numpy()
    return vectors


def aptness(vocabulary: Sequence[str], vectors: np.ndarray, heads: set[str]) -> dict[str, float]:
    """Half for being labelled, and half from a classifier that has not seen the word."""
    centred = vectors.copy()
    chinese = np.array([has_han(word) for word in vocabulary])
    for language in (chinese, ~chinese):
        centred[language] -= vectors[language].mean(0)
    labels = np.array([word in heads for word in vocabulary])
    chances = cross_val_predict(
        LogisticRegression(C=0.03, class_weight="balanced", max_iter=300),
        centred,
        labels,
        cv=KFold(10, shuffle=True, random_state=0),
        method="predict_proba",
    )[:, 1]
    scored = zip(vocabulary, ((chances + labels) / 2).tolist(), strict=True)
    return {word: round(chance, 2) for word, chance in scored if chance >= LEAST_APTNESS}


def with_compounds(scores: dict[str, float]) -> dict[str, float]:
    """A Chinese dictionary word that ends in a kind of affair is as apt, as 纵火案 is by 案."""
    kinds = [word for word, score in scores.items() if score >= A_KIND]
    found = dict(scores)
    for first, kind in product((word for word in scores if word[1:]), kinds):
        if len(segment(word := first + kind, guess=False)) == 1:
            found[word] = max(found.get(word, 0), scores[kind])
    return found
