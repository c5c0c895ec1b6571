import pytest

from newsloom.text.misprints import is_misprinted


@pytest.mark.parametrize(
    "sentence",
    [
        "The mayor said the levy would would start in May.",
        "It was a vote that ended that ended a long dispute.",
        "MARLOW, May 2 (Wire - The port closed on Monday.",
        "The mayorâ\x80\x99s office confirmed it.",
        "Sales rose. * Profit fell.",
        "DANA WHITLOCK: The port closed on Monday.",
        "记者：青河大桥何时恢复通车？",
        "对于拖欠工资，对于拖欠工资，公司未作回应。",
        "记者（报料邮箱tips@example.com）获悉，大桥已封闭。",
        "青河大桥封闭】3日，大桥一段桥面坍塌。",
    ],
)
def test_a_slip_in_form_is_found(sentence):
    assert is_misprinted(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Pago Pago is in the theatre of operations, the navy said on 20 20-foot boats.",
        "Kestrel Corp ( KES.N ) said its so-so quarter [the third] was over: sales rose.",
        "市长说：“大桥（含引桥）将高高兴兴地通车。”",
        "《青河日报》3日报道，大桥已封闭(暂定至5日）。",
    ],
)
def test_ordinary_prose_passes(sentence):
    assert not is_misprinted(sentence)
