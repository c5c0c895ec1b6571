"""From a model's description to its network."""

from collections.abc import Callable, Collection
from pathlib import Path

from newsloom.neural import checkpoints
from newsloom.neural.checkpoints import Description
from newsloom.neural.networks.base import Summarizer
from newsloom.neural.networks.copy_transformer import CopyTransformer
from newsloom.neural.networks.guided import GuidedAbs, GuidedExt
from newsloom.neural.networks.hi_map import HiMap
from newsloom.neural.networks.neusum import NeuSum
from newsloom.neural.networks.pg_mmr import PgMmr
from newsloom.neural.networks.pointer import PointerGenerator
from newsloom.neural.networks.presumm import PreSummAbs, PreSummExt
from newsloom.neural.settings import Settings
from newsloom.neural.vocabulary import Vocabulary

_FRESH: dict[str, Callable[[Settings, Vocabulary], Summarizer]] = {
    "pointer-generator": PointerGenerator,
    "pg-mmr": PgMmr,
    "hi-map": HiMap,
    "copy-transformer": CopyTransformer,
    "neusum": NeuSum,
}
PRETRAINED = ("bert-ext", "bert-abs")


def build(description: Description, folder: Path, *, trained: bool) -> Summarizer:
    """If the folder has `trained` weights to load, a pretrained encoder's own are not fetched."""
    method, settings = description.method, description.settings
    if method in _FRESH:
        return _FRESH[method](settings, Vocabulary(description.words))
    kinds = (GuidedExt, GuidedAbs) if settings.guided else (PreSummExt, PreSummAbs)
    kind = kinds[method.endswith("abs")]
    if method not in PRETRAINED:
        return kind(settings, Vocabulary(description.words))
    from newsloom.neural.pretrained import fetch_encoder, rebuild_encoder

    kept = folder / checkpoints.ENCODER
    vocabulary, reader = rebuild_encoder(kept) if trained else fetch_encoder(settings, kept)
    return kind(settings, vocabulary, reader.requires_grad_(settings.encoder_rate > 0))


def load(folder: Path, methods: Collection[str]) -> Summarizer:
    network = build(checkpoints.read_description(folder, methods), folder, trained=True)
    checkpoints.load_weights(network, folder)
    return network
