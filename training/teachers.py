"""The pretrained encoder that shipped models learn from, at a fixed revision."""

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"


def load_encoder() -> tuple:
    """Its tokenizer and model."""
    from transformers import AutoModel, AutoTokenizer

    return tuple(
        auto.from_pretrained(ENCODER, revision=REVISION) for auto in (AutoTokenizer, AutoModel)
    )
