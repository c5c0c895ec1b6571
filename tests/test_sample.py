import json
from datetime import datetime
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from newsloom.text.language import detect_language

SAMPLE = files("newsloom") / "sample" / "articles.jsonl"
ROWS = {row["id"]: row for row in map(json.loads, SAMPLE.read_text("utf-8").splitlines())}
LABELS = json.loads(Path(__file__).with_name("sample_labels.json").read_text("utf-8"))


def test_every_sample_article_is_labelled():
    assert list(ROWS) == list(LABELS)


def test_the_sample_links_to_no_real_site():
    assert all(urlsplit(row["url"]).hostname.endswith(".example") for row in ROWS.values())


def test_sample_articles_are_in_the_language_they_name():
    assert all(detect_language(row["text"]) == row["lang"] for row in ROWS.values())


def test_a_sample_reprint_follows_its_original_in_the_same_event():
    reprints = {key: label["copy_of"] for key, label in LABELS.items() if label["copy_of"]}
    assert reprints
    for reprint, original in reprints.items():
        assert LABELS[reprint]["event"] == LABELS[original]["event"]
        earlier, later = (datetime.fromisoformat(ROWS[key]["date"]) for key in (original, reprint))
        assert earlier < later
