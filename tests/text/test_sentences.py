import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.text.sentences import sentence_spans, split_sentences

CASES = {
    "abbreviations": [
        "Gov. Lee met U.S. envoys (e.g. Dr. Park) at 9 a.m. on Monday.",
        " Talks ended.",
    ],
    "an abbreviation can also end one": ["Sales fell in the U.S.", " The firm blamed rain."],
    "initials": ["John A. Smith of Acme Inc. Holdings left on Jan. 5.", " Nobody followed."],
    "a question in a quotation": ['"Why now?" she asked.', ' "It is late."'],
    "speaker stays with the quote": ["“大桥已经封闭。”市长说。", "交通明天恢复。"],
    "speaker with straight quotes": ['"大桥已经封闭。"市长说。', "交通明天恢复。"],
    "a straight quote that opens": ["交通明天恢复。", '"大桥已经封闭。"市长说。'],
    "speaker before the quote": ["市长说：“大桥封闭。请绕行。”", "交通明天恢复。"],
    "Chinese with capitals": ["一季度GDP增长5%。"],
    "capitals only": ["THE PORT IS CLOSED."],
    "line wrap": ["The port will stay\nclosed until Friday."],
    "glued": ["The dam held.", "Officials left.", " See example.com for the 3.5 km map."],
    "a heading": ["Port closed", "\nShips waited outside the harbour all through Monday."],
    "a currency": ["The court fined the builder Rs. 40 lakh for the collapse.", " He will appeal."],
    "a citation": ["The paper by Voss et al. (2021) was withdrawn on Monday."],
    "a speaker after a question": ["“Why was it left open?” Holt asked.", " Nobody replied."],
    "a new sentence after a question": ["She asked, “Why now?”", " Holt said he did not know."],
    "a ticker": ["Shares of Lehman Brothers ( LEH. N ) fell on Monday."],
    "glued to a percentage": ["Output at the mill fell 4%.", "Analysts had expected a rise."],
    "glued to a quotation": ["Neighbours ran to the child.", '"We held her," Holt said.'],
    "a time can end one": ["The fire began at 9 p.m.", " Residents were taken to a school."],
    "a time before its day": ["The fire began at 9 p.m. Monday in a U.S. Army depot."],
    "narrow wrapped Chinese": [
        "市政府周一表示，受连日暴雨影响，城北大桥将从\n明天起封闭三天，过往车辆请绕行环城路。",
        "交通部\n门将增派人员疏导。",
    ],
    "Chinese headlines of one length": [
        "台风明天登陆福建沿海多地停课停运",
        "\n央行宣布下调存款准备金率半个点",
        "\n国家队公布最新一期集训球员名单",
    ],
    "a curly quote closed by a straight one": ['市长说：“大桥封闭。"', "交通明天恢复。"],
    "a decimal before a model's name": ["岚骁汽车宣布召回4.6万辆L5并更换电池。"],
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
    assert [text[start:end] for start, end in sentence_spans(text, uncased=True)] == [
        "mr. holm left washington, d.c. on monday.",
        "the mill shut.",
    ]


def test_a_shortened_first_name_before_an_initial_ends_no_sentence():
    first = "The firm rejected a merger with Geo. B. Orrin on Monday."
    assert split_sentences(f"{first} Its shares fell.") == [first, "Its shares fell."]
