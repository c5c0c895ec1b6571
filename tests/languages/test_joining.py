import json
import re

import numpy as np
import pytest
from news import ELECTION, QUAKE

from newsloom import Archive, InputError
from newsloom.neural import encoder

CONCEPTS = ["earthquake|地震", "election|选举", "aftershock|余震", "typhoon|台风"]
QUAKE_ZH = {
    "title": "瓦尔多拉发生强烈地震",
    "text": "瓦尔多拉市周一发生强烈地震，一座钟楼倒塌。救援人员正在老市场的废墟中搜寻幸存者。",
    "date": "2025-03-04",
}
TYPHOON_ZH = {"title": "台风登陆东澜", "text": "台风今晨登陆东澜，渔船回港。", "date": "2025-03-04"}


class Dictionary:
    """An encoder that knows a few words in both languages."""

    def __init__(self):
        self.texts = []

    def encode(self, texts):
        self.texts += texts
        counts = [[len(re.findall(each, text.lower())) for each in CONCEPTS] for text in texts]
        vectors = np.array(counts, np.float32) + 0.01
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.fixture(autouse=True)
def model(monkeypatch):
    fake = Dictionary()
    monkeypatch.setattr(encoder, "load_encoder", lambda name: fake)
    return fake


def groups(archive):
    """The languages of each event."""
    return sorted(sorted(a.lang for a in archive.articles_of(event)) for event in archive.events())


@pytest.mark.parametrize("linker", ["learned", "nsem"])
def test_reports_of_one_event_are_joined_and_others_are_not(archive, linker):
    archive.add([*QUAKE, QUAKE_ZH, TYPHOON_ZH], linker=linker, encoder="fake")
    assert groups(archive) == [["en", "en", "zh"], ["zh"]]
    assert len(archive.storylines()) == 2


def test_events_are_encoded_and_not_every_article(archive, model):
    archive.add([*QUAKE, *ELECTION], encoder="fake")
    assert len(model.texts) == 3  # One for each event, and one more for the larger.


def test_a_later_import_joins_an_earlier_event_which_keeps_its_id(archive, model):
    archive.add(QUAKE, encoder="fake")
    archive.add(QUAKE_ZH)
    [event] = archive.events()
    assert (event.id, event.storyline, event.articles, len(model.texts)) == ("e1", "s1", 3, 2)


def test_naming_an_encoder_later_joins_what_is_already_there(archive):
    archive.add([*QUAKE, QUAKE_ZH])
    assert groups(archive) == [["en", "en"], ["zh"]]
    archive.add(QUAKE, encoder="fake")
    assert groups(archive) == [["en", "en", "zh"]]
    assert archive.get("e2").id == "e1"


@pytest.mark.parametrize(
    ("english", "chinese", "events"),
    [
        (None, None, 1),
        (None, "2025-03-04", 1),
        ("2025-03-04", None, 1),
        ("2025-03-04", "2025-03-09", 2),
    ],
)
def test_dates_keep_reports_apart_and_their_absence_does_not(archive, english, chinese, events):
    archive.add(QUAKE[0] | {"date": english}, encoder="fake")
    archive.add(QUAKE_ZH | {"date": chinese})
    assert len(archive.events()) == events


def test_what_a_user_split_is_not_joined_again(archive):
    archive.add([QUAKE[0], QUAKE_ZH], encoder="fake")
    archive.split("e1", ["a2"])
    archive.add(QUAKE[1] | {"date": "2025-03-02"})
    assert archive.get("a1").event != archive.get("a2").event


def test_a_pinned_event_may_take_in_a_new_one(archive):
    archive.add([*QUAKE, *ELECTION], encoder="fake")
    archive.merge("s1", "s2")
    archive.add(QUAKE_ZH)
    assert archive.get("e1").articles == 3


def test_a_removed_article_loses_its_vector(archive):
    archive.add(QUAKE[0], encoder="fake")
    archive.remove("a1")
    with archive.snapshot() as db:
        assert not db.execute("SELECT * FROM event_vectors").fetchall()


def test_another_encoder_is_refused(archive):
    archive.add(QUAKE, encoder="fake")
    with pytest.raises(InputError, match="grouped with the encoder fake"):
        archive.add(QUAKE_ZH, encoder="other")


def test_each_language_of_a_joined_event_gets_its_own_summary(cli, tmp_path):
    (tmp_path / "rows.json").write_text(json.dumps([*QUAKE, QUAKE_ZH]))
    assert cli("add", "rows.json", "--encoder", "fake").code == 0
    english, chinese = cli("summarize", "e1").out.split("\n中文\n")
    assert english.startswith("English\n") and "Valdora" in english and "地震" not in english
    assert "地震" in chinese and "Valdora" not in chinese
    assert cli("summarize", "e1", "--lang", "zh").out == chinese
    assert "## 中文" in cli("summarize", "e1", "-f", "md").out
    page = cli("summarize", "e1", "-f", "html").out
    assert "Valdora" in page and "钟楼" in page
    data = json.loads(cli("summarize", "e1", "-f", "json").out)
    assert list(data["languages"]) == ["en", "zh"]
    assert data["sentences"] == data["languages"]["en"]["sentences"]
    with Archive("news.db") as archive:
        assert archive.summarize_by_language("e1")["zh"].text == data["languages"]["zh"]["text"]
