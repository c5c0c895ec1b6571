"""The trainable methods, each as its paper ran it and sized for a laptop's CPU."""

from dataclasses import replace
from typing import NamedTuple

from newsloom.errors import InputError
from newsloom.neural.settings import Limit, Settings


class Preset(NamedTuple):
    settings: Settings
    limit: Limit


# Fabbri et al. 2019.
_MULTI_NEWS = Settings(beam=5, shortest=200, longest=300, coverage_penalty=5, validations=25)
_PG_BRNN = replace(
    _MULTI_NEWS, optimizer="adagrad", schedule="constant", rate=0.15, clip=4, accumulation=5
)
_HI_MAP = replace(_PG_BRNN, batch_size=2, beam=4)
# Coverage for the last 3,000 steps, after See et al. 2017.
_POINTER = replace(_PG_BRNN, coverage_share=0.06)
_COPY_TRANSFORMER = replace(
    _MULTI_NEWS,
    dropout=0.2,
    label_smoothing=0.1,
    accumulation=4,
    beta2=0.998,
    schedule="noam",
    rate=2 * 512**-0.5,
    warmup=8000,
    clip=0,
)

# Wang et al. 2021, who build on NeuSum (Zhou et al. 2018) and PreSumm (Liu and Lapata 2019).
_CHINESE_BERT = "google-bert/bert-base-chinese"
_NEUSUM = Settings(
    embedding=50,
    source_tokens=2000,
    dropout=0.2,
    batch_size=64,
    schedule="constant",
    rate=0.001,
    clip=5,
    blocked_ngram=0,
    validations=25,
)
_PRESUMM_EXT = Settings(
    source_tokens=512,
    width=768,
    layers=6,
    dropout=0.1,
    accumulation=4,
    schedule="noam",
    warmup=10_000,
    encoder_rate=0.002,
    encoder_warmup=10_000,
    clip=0,
    validations=25,
)
_PRESUMM_ABS = replace(
    _PRESUMM_EXT, dropout=0.2, label_smoothing=0.1, beam=5, length_penalty=0.95, rate=0.05
)
_BERT_ABS = replace(_PRESUMM_ABS, encoder=_CHINESE_BERT, rate=0.2, encoder_warmup=20_000)

# Bilinear attention without input feeding lets a whole summary be trained in one pass, and a
# small output vocabulary shrinks the layer that would otherwise take most of the time.
_SMALL = Settings(
    vocabulary=20_000,
    output_vocabulary=2000,
    embedding=64,
    width=128,
    layers=2,
    sentence_layers=1,
    heads=4,
    feed_forward=256,
    attention="bilinear",
    input_feeding=False,
    match_bias=True,
    beta2=0.98,
    rate=0.005,
    validation_examples=100,
)
_SMALL_POINTER = replace(_SMALL, coverage_share=0.2)
_SMALL_COPY_TRANSFORMER = replace(_SMALL, width=96, heads=3, feed_forward=192, rate=0.003)
_SMALL_NEUSUM = replace(
    _SMALL,
    source_tokens=256,
    batch_size=16,
    rate=0.002,
    blocked_ngram=0,
    validation_examples=300,
    picks=0,
)
_SMALL_EXT = replace(
    _SMALL_NEUSUM,
    guided=True,
    bfloat16=True,
    vocabulary=5000,
    rate=0.001,
    blocked_ngram=3,
    validations=5,
)
_SMALL_ABS = replace(
    _SMALL_EXT,
    source_tokens=128,
    width=192,
    heads=3,
    feed_forward=512,
    batch_size=32,
    label_smoothing=0.05,
    rate=0.0015,
    shorter_share=0.03,
    length_penalty=1,
    caution=1.5,
)
_FROZEN_BERT = {"encoder": _CHINESE_BERT, "encoder_layers": 2, "encoder_rate": 0}
_SMALL_TRANSFORMER_EXT = replace(_SMALL_EXT, layers=1, source_tokens=320)
_SMALL_BERT_EXT = _SMALL_EXT.changed(_FROZEN_BERT)
_SMALL_BERT_ABS = _SMALL_ABS.changed(_FROZEN_BERT)

_TAGGER = Settings(
    vocabulary=19_000,
    embedding=64,
    width=160,
    layers=2,
    dropout=0.1,
    batch_size=24,
    beta2=0.99,
    rate=0.006,
    validation_examples=600,
)

_HOUR, _QUARTER = Limit(minutes=60), Limit(minutes=15)
_PAPER_AND_LAPTOP = {
    "pointer-generator": (Preset(_POINTER, Limit(steps=50_000)), Preset(_SMALL_POINTER, _HOUR)),
    "pg-mmr": (
        Preset(replace(_POINTER, beam=4), Limit(steps=50_000)),
        Preset(_SMALL_POINTER, _HOUR),
    ),
    "hi-map": (Preset(_HI_MAP, Limit(steps=20_000)), Preset(_SMALL, _HOUR)),
    "copy-transformer": (
        Preset(_COPY_TRANSFORMER, Limit(steps=50_000)),
        Preset(_SMALL_COPY_TRANSFORMER, _HOUR),
    ),
    "neusum": (
        Preset(_NEUSUM, Limit(steps=50_000)),
        Preset(_SMALL_NEUSUM, _QUARTER),
    ),
    "transformer-ext": (
        Preset(_PRESUMM_EXT, Limit(steps=50_000)),
        Preset(_SMALL_TRANSFORMER_EXT, replace(_QUARTER, steps=3000)),
    ),
    "bert-ext": (
        Preset(replace(_PRESUMM_EXT, encoder=_CHINESE_BERT), Limit(steps=50_000)),
        Preset(_SMALL_BERT_EXT, replace(_QUARTER, steps=600)),
    ),
    "transformer-abs": (Preset(_PRESUMM_ABS, Limit(steps=200_000)), Preset(_SMALL_ABS, _QUARTER)),
    "bert-abs": (Preset(_BERT_ABS, Limit(steps=200_000)), Preset(_SMALL_BERT_ABS, _QUARTER)),
    # The paper gives no sizes for its tagger, so this one is simply larger.
    "punctuation": (
        Preset(
            replace(
                _TAGGER, vocabulary=60_000, embedding=128, width=512, batch_size=64, rate=0.002
            ),
            Limit(steps=50_000),
        ),
        Preset(_TAGGER, _QUARTER),
    ),
}
TRAINABLE = tuple(_PAPER_AND_LAPTOP)
PRESETS = ("paper", "laptop")
SUMMARIZERS = {
    **{method: (method,) for method in TRAINABLE if method != "punctuation"},
    # PG-MMR changes only the decoding, unless its importance is learned.
    "pointer-generator": ("pointer-generator", "pg-mmr"),
    "pg-mmr": ("pg-mmr", "pointer-generator"),
    "pg-mmr-learned": ("pg-mmr",),
}
"""Each method of `summarize`, and the trained methods whose folders it can use."""


def preset(method: str, name: str) -> Preset:
    if method not in TRAINABLE:
        raise InputError(f"cannot train {method!r}: choose from {', '.join(TRAINABLE)}")
    if name not in PRESETS:
        raise InputError(f"unknown preset {name!r}: choose from {', '.join(PRESETS)}")
    return _PAPER_AND_LAPTOP[method][PRESETS.index(name)]
