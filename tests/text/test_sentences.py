import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.text.sentences import sentence_spans, split_sentences
from newsloom.text.uncased import uncased_spans

CASES = {
    "F1 abbreviations": [
        "Gov. Lee met U.S. envoys (e.g. Dr. Park) at 9 a.m. on Monday.",
        " Talks ended.",
    ],
    "an abbreviation can also end one": ["Sales fell in the U.S.", " The firm blamed rain."],
    "initials": ["John A. Smith of Acme Inc. Holdings left on Jan. 5.", " Nobody followed."],
    "a question in a quotation": ['"Why now?" she asked.', ' "It is late."'],
    "F2 speaker stays with the quote": ["“大桥已经封闭。”市长说。", "交通明天恢复。"],
    "F2 with straight quotes": ['"大桥已经封闭。"市长说。', "交通明天恢复。"],
    "a straight quote that opens": ["交通明天恢复。", '"大桥已经封闭。"市长说。'],
    "speaker before the quote": ["市长说：“大桥封闭。请绕行。”", "交通明天恢复。"],
    "F3 Chinese with capitals": ["一季度GDP增长5%。"],
    "F3 capitals only": ["THE PORT IS CLOSED."],
    "F4 line wrap": ["The port will stay\nclosed until Friday."],
    "F5 glued": ["The dam held.", "Officials left.", " See example.com for the 3.5 km map."],
    "a heading": ["Port closed", "\nShips waited outside the harbour all through Monday."],
    "no final mark": ["台风登陆。", "暂无伤亡"],
}


@pytest.mark.parametrize("pieces", CASES.values(), ids=CASES)
def test_splits_where_a_reader_would(pieces):
    assert split_sentences("".join(pieces)) == [piece.strip() for piece in pieces]


def test_hard_wrap_before_a_capital_does_not_cut():
    text = (
        "The harbour authority closed the northern channel after talks with\n"
        "Mayor Ana Ruiz, who had asked for a survey of the sea wall before\n"
        "Friday. Ships waited."
    )
    assert len(split_sentences(text)) == 2


@pytest.mark.parametrize("text", ["", " \n", "……"])
def test_text_without_words_has_no_sentences(text):
    assert sentence_spans(text) == []


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(alphabet='Aab1 .!?\n\r"“”。！台风说，(）…', max_size=60))
def test_spans_are_ordered_and_lose_no_word(text):
    spans = sentence_spans(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    kept = "".join(text[start:end] for start, end in spans)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


def test_lower_case_text_is_split_at_its_sentences_and_not_at_abbreviations():
    text = "mr. holm left washington, d.c. on monday. the mill shut."
    assert [text[start:end] for start, end in uncased_spans(text)] == [
        "mr. holm left washington, d.c. on monday.",
        "the mill shut.",
    ]
