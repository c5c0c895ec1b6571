import json
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.neural.networks.tagger import PunctuationTagger
from newsloom.neural.presets import preset
from newsloom.text.punctuation import punctuate
from newsloom.text.punctuation.network import SHIPPED, WINDOW, read_tagger, write_tagger
from newsloom.text.punctuation.words import MARKS, read_words

NEWS = (
    "昨天夜间，青岚县遭遇强降雨，多条道路被洪水冲毁。"
    "当地政府表示，目前已转移群众3200人，暂无人员伤亡报告。"
    "交通、电力、医疗等部门已经赶赴现场，救援工作仍在进行中。"
)


def without_marks(text):
    return "".join(char for char in text if char not in MARKS)


def places(text):
    return {len(without_marks(text[:at])) for at, char in enumerate(text) if char in MARKS}


def test_the_shipped_tagger_restores_a_plain_report():
    restored = punctuate(without_marks(NEWS))
    assert len(places(restored) ^ places(NEWS)) <= 1
    assert "交通、电力、医疗" in restored
    assert restored.endswith("。")


def test_traditional_chinese_is_punctuated_like_simplified():
    simplified = punctuate("当地政府表示目前已转移群众暂无人员伤亡报告")
    traditional = punctuate("當地政府表示目前已轉移群眾暫無人員傷亡報告")
    assert places(traditional) == places(simplified) != set()


@pytest.mark.parametrize(
    "text",
    [
        NEWS,
        f"青岚县遭遇强降雨 多条道路被毁\n{NEWS}\n责任编辑 林小满",
        NEWS.replace("，", ",").replace("。", "."),
        "the rain fell all night and the roads were closed",
        "The sign said 欢迎光临本店 and nothing more than that at all",
        "昨夜から青い町では大雨が降り続いて多くの道路が通行止めになっています",
        "台风",
        "",
    ],
    ids=range(8),
)
def test_text_that_needs_nothing_is_left_alone(text):
    assert punctuate(text) == text


def test_only_the_paragraph_that_lost_its_marks_is_repaired():
    first, second = punctuate(f"{NEWS}\n{without_marks(NEWS)}").split("\n")
    assert first == NEWS
    assert len(places(second)) >= 7


def test_spaces_that_stand_for_marks_get_them_and_stay():
    restored = punctuate("青岚县遭遇强降雨 多条道路被洪水冲毁 救援工作仍在进行中")
    assert [part[-1] in MARKS for part in restored.split(" ")] == [True] * 3


def test_numbers_times_and_addresses_are_never_split():
    whole = ["10:30", "3,200.5", "https://example.org/a?b=1", "COVID-19"]
    restored = punctuate("今天{}共转移群众{}人详情见{}当地没有{}病例".format(*whole))
    assert all(each in restored for each in whole)
    assert places(restored)


def test_a_long_text_is_read_as_well_at_its_end_as_at_its_start():
    lines = punctuate("\n".join([without_marks(NEWS)] * 200)).split("\n")
    assert max(len(places(line) ^ places(NEWS)) for line in lines) <= 2


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(
        st.sampled_from(
            [without_marks(NEWS), "救援仍在进行", *'，。“”"（） \n\r\u200b', "3.5", "İ"]
        )
        | st.text(max_size=3),
        max_size=8,
    ).map("".join)
)
def test_punctuating_only_inserts_marks(text):
    restored = punctuate(text)
    remaining = iter(restored)
    assert all(char in remaining for char in text)
    assert without_marks(restored) == without_marks(text)


def test_words_are_cut_the_same_with_or_without_marks():
    marked, bare = read_words(NEWS), read_words(without_marks(NEWS))
    assert [word.features() for word in marked] == [word.features() for word in bare]
    assert [MARKS[word.label - 1] for word in marked if word.label] == [
        c for c in NEWS if c in MARKS
    ]


def test_numpy_agrees_with_pytorch_on_the_shipped_weights():
    tagger, words = read_tagger(), read_words(without_marks(NEWS))
    assert len(words) < WINDOW
    network = PunctuationTagger(preset("punctuation", "laptop").settings, len(tagger.features))
    network.load_state_dict({name: torch.tensor(each) for name, each in tagger.weights.items()})
    expected = network.eval()(torch.tensor(tagger.feature_ids(words))[None])[0].softmax(-1)
    np.testing.assert_allclose(tagger.chances(words), expected.detach().numpy(), atol=1e-5)


def test_the_shipped_file_is_small_and_survives_being_written_again(tmp_path):
    assert SHIPPED.stat().st_size < 2_000_000
    write_tagger(read_tagger(), tmp_path / "again.npz")
    again, words = read_tagger(tmp_path / "again.npz"), read_words(NEWS)
    np.testing.assert_allclose(again.chances(words), read_tagger().chances(words), atol=0.02)


def test_the_command_reads_standard_input_and_needs_no_pytorch():
    script = "import sys; sys.modules['torch'] = None; from newsloom.cli import main; main()"
    command = [sys.executable, "-c", script, "punctuate"]
    done = subprocess.run(command, input=without_marks(NEWS), capture_output=True, encoding="utf-8")
    assert done.stdout == punctuate(without_marks(NEWS)) + "\n"


def test_a_tagger_learns_a_rule_of_its_own(cli):
    random = Random(0)
    things = ["苹果", "香蕉", "葡萄", "西瓜"]
    texts = ["我们买了{}；他们卖了{}！".format(*random.sample(things, 2)) * n for n in range(3, 23)]
    Path("news.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    sizes = ["--set=width=32", "--set=embedding=16", "--set=layers=1", "--set=batch_size=2"]
    rates = ["--set=rate=0.03", "--set=warmup=2"]
    assert not cli(
        "train", "punctuation", "news.jsonl", "-o", "m", "--steps=50", *sizes, *rates
    ).code
    outcome = cli("punctuate", "--model", "m", "--text", "我们买了西瓜他们卖了苹果")
    assert outcome.out == "我们买了西瓜；他们卖了苹果！\n"
