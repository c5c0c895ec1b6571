import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.models import Article
from newsloom.text.page import Kind, Role, read_pages, read_sentences
from newsloom.text.page.network import load_model
from newsloom.text.tokens import fold

LEAD = "Engineers closed the Eastmere bridge on Monday after finding cracks in two of its piers."
CHINESE_LEAD = "临川市政府3月4日宣布，城北大桥因桥墩出现裂缝将封闭三个月。"
REPORT = f"""Mayor Ana Ruiz speaks during a briefing at City Hall, Saturday, March 14, 2020.
(AP Photo/Lee Marsh)
By Dana Whitlock
EASTMERE, Ohio (AP) — {LEAD}
The closure is expected to last three months, county officials said.
He added that nobody had been hurt.
ADVERTISEMENT
Ruiz said the county would pay for a ferry service.
Copyright 2020 Eastmere Courier. All rights reserved."""
CHINESE_REPORT = f"""▲3月4日，工作人员在城北大桥设置围挡。
新华社临川3月4日电（记者林晓）{CHINESE_LEAD}
他还表示，目前没有人员受伤。
责任编辑：王宁
未经授权不得转载。"""


def read(text, title="", **fields):
    (page,) = read_pages([Article(text=text, title=title, **fields)])
    return page


def pieces(text, title=""):
    return {text[piece.start : piece.end]: piece for piece in read(text, title).sentences}


def body(text, title=""):
    return [words for words, piece in pieces(text, title).items() if piece.role is Role.BODY]


def test_an_english_page_is_told_apart_from_its_furniture():
    found = pieces(REPORT, "Eastmere bridge shut after cracks found")
    assert [piece.role for piece in found.values()] == [
        *("caption", "caption", "byline", "dateline", "body", "body", "body"),
        *("furniture", "body", "furniture", "furniture"),
    ]
    assert [words for words, piece in found.items() if piece.stands_alone] == [LEAD]
    assert found["He added that nobody had been hurt."].needs_previous > 0.6
    assert found["Ruiz said the county would pay for a ferry service."].needs_subject > 0.5


def test_a_chinese_page_is_told_apart_from_its_furniture():
    found = pieces(CHINESE_REPORT, "临川城北大桥将封闭三个月")
    assert [piece.role for piece in found.values()] == [
        *("caption", "dateline", "body", "body", "byline", "furniture")
    ]
    assert [words for words, piece in found.items() if piece.stands_alone] == [CHINESE_LEAD]
    assert found["他还表示，目前没有人员受伤。"].needs_previous > 0.6


def test_traditional_chinese_reads_like_simplified():
    text = (
        "新華社臨川3月4日電（記者林曉）臨川市政府3月4日宣布，城北大橋因橋墩出現裂縫將封閉三個月。"
    )
    simplified = "新华社临川3月4日电（记者林晓）" + CHINESE_LEAD
    assert fold(text) == fold(simplified)
    assert read(text) == read(simplified)


def test_text_without_capitals_keeps_its_lead_and_loses_its_dateline():
    lead = LEAD.lower()
    text = f"Eastmere ( ap ) — {lead} He added that nobody had been hurt by the falling concrete."
    found = pieces(text)
    assert [piece.role for piece in found.values()] == ["dateline", "body", "body"]
    assert found[lead].stands_alone


@pytest.mark.parametrize(
    "sentence",
    [
        "Regulators approved a new vaccine against meningitis A infections in children on Monday.",
        "The battery maker Voltane raised $40 million in a series A round led by pension funds.",
        "Belgium kept its double A rating on Friday despite a deficit that has grown for years.",
        "The Water Quality Agency (WQA) — Ohio's regulator — fined a mill on Monday.",
        "The mayor told The Associated Press on Monday that the bridge would stay shut until June.",
        "外交部发言人林远3月4日表示，中方已向对方提出严正交涉，要求立即释放被扣押的船员。",
        "临川市第一中级人民法院于2023年3月4日，对一起特大集资诈骗案作出一审判决。",
        "今年6月3日电影《远山》将在全国上映，导演林远昨天在北京出席了首映式。",
    ],
)
def test_a_whole_sentence_is_never_cut(sentence):
    assert body(sentence) == [sentence]


@pytest.mark.parametrize(
    "sentence",
    [
        "The Getty museum agreed on Monday to return three stolen statues to Italy.",
        "A soft-drink maker withdrew a television advertisement on Friday after 900 complaints.",
        "The Federal Trade Commission sued the publisher of an investment newsletter on Tuesday.",
        "北京互联网法院5日判决，一家网站因擅自转载他人文章须赔偿作者两万元。",
        "公安部6日通报，一个诱骗用户点击虚假链接的诈骗团伙在福建被捣毁。",
    ],
)
def test_news_that_uses_the_words_of_furniture_is_news(sentence):
    piece = read(sentence).sentences[0]
    assert piece.body > 0.9
    assert piece.alone > 0.5
    assert read_sentences([sentence])[0].role is Role.BODY


@pytest.mark.parametrize(
    ("front", "title"),
    [
        ("LONDON (Reuters) - ", ""),
        ("EASTMERE, Ind. (November 30, 2013) — ", ""),
        ("UPDATE 8:30 PM, JAN. 3 - ", ""),
        ("Eastmere bridge shut after cracks found ", "Eastmere bridge shut after cracks found"),
        ("County says repairs will take months Monday 4 March 2024 08.43 GMT ", ""),
    ],
)
def test_what_is_run_into_an_english_lead_is_cut_off(front, title):
    assert body(front + LEAD, title) == [LEAD]


@pytest.mark.parametrize(
    ("front", "title"),
    [
        ("中新网3月4日电", ""),
        ("原标题：桥墩开裂！城北大桥 封闭三个月\n", "桥墩开裂！城北大桥封闭三个月"),
        ("临川城北大桥因桥墩开裂封闭", "临川城北大桥因桥墩开裂封闭"),
        ("老桥突现裂缝引发市民担忧", "另一个标题"),
        ("城北大桥封闭 2024-03-04 09:15 ", ""),
    ],
)
def test_what_is_run_into_a_chinese_lead_is_cut_off(front, title):
    lead = "3月4日，临川市政府宣布，城北大桥因桥墩出现裂缝将封闭三个月。"
    assert body(front + lead, title) == [lead]


def test_a_lead_that_opens_with_its_headline_stays_whole():
    title = "临川市政府宣布封闭城北大桥"
    lead = f"{title}，封闭期预计持续三个月，过往车辆须绕行环城路。"
    assert body(lead, title) == [lead]


def test_a_feeds_footer_is_furniture():
    lead, title = "The youth choir took first place on Saturday.", "Choir wins regional prize"
    assert body(f"{lead}\nThe post {title} appeared first on Eastmere Courier.", title) == [lead]


def test_a_link_card_is_one_unquotable_piece_and_no_part_of_the_prose():
    card = " Ana Maria RuizSenate passes budget Who is Tom Ebert? Five things to watch MORE"
    text = f"Sen. Ana Ruiz{card} said on Monday that she would oppose the transport bill."
    page = read(text)
    assert len(page.sentences) == 1
    assert page.sentences[0].unfit > 0.99
    assert page.prose(text) == text.replace(card, " " * len(card))


def test_prose_leaves_out_the_names_of_writers_and_photographers():
    prose = read(REPORT).prose(REPORT)
    assert prose.index(LEAD) == REPORT.index(LEAD)
    assert "Whitlock" not in prose
    assert "Marsh" not in prose


def test_a_short_quotation_stays_with_its_speaker():
    quotation = '"The bridge is shut. Nobody may cross it," Mayor Ana Ruiz said.'
    assert body(f"{LEAD}\n{quotation}") == [LEAD, quotation]


@pytest.mark.parametrize(
    ("sentence", "likeliest"),
    [
        (LEAD, "alone"),
        (CHINESE_LEAD, "alone"),
        ("The suspect was taken to the county jail, police said.", "needs_subject"),
        ("But he refused to say why it had taken so long.", "needs_previous"),
        ("此外，他还被罚款五万元。", "needs_previous"),
        ("So what are we supposed to make of all this?", "unfit"),
        ("对此，你怎么看？", "unfit"),
    ],
)
def test_a_lone_sentence_is_judged_without_a_page(sentence, likeliest):
    (judged,) = read_sentences([f" {sentence}\n"])
    assert (judged.start, judged.end) == (1, len(sentence) + 1)
    assert getattr(judged, likeliest) == max(judged[-4:])


@pytest.mark.parametrize(
    "text",
    ["Rain fell.", "工厂周一停产。", "青河大桥周一封闭。", "The mill shut. Staff went home."],
)
def test_short_plain_sentences_are_body(text):
    assert "".join(body(text)).replace(" ", "") == text.replace(" ", "")


def test_a_headline_is_trimmed_and_judged():
    title = "UPDATE 2-Eastmere bridge shut after cracks found"
    headline = read(LEAD, title).headline
    assert title[headline.start : headline.end] == "Eastmere bridge shut after cracks found"
    assert headline.stands_alone
    assert read(LEAD, "Why can't we have nice bridges?").headline.unfit > 0.5


def test_reports_columns_and_round_ups_are_told_apart():
    column = (
        "Let's be honest: nobody likes a bridge until it is gone.\n"
        "I have long argued that our leaders would rather cut ribbons than mend concrete.\n"
        "Is it any wonder that voters are cynical? We deserve better, and we should say so."
    )
    items = (
        LEAD,
        "Norway's central bank raised its main interest rate to 4 percent on Thursday.",
        "A wildfire forced 3,000 residents from their homes in central Chile, officials said.",
        "Kenyan runner Amos Tarus won the Valencia marathon on Sunday in a record time.",
        "Microsoft agreed to buy a Dutch chip designer for $2 billion, the companies said.",
        "A Tokyo court sentenced a former minister to three years in prison for bribery.",
    )
    assert read(REPORT, "Eastmere bridge shut after cracks found").kind is Kind.REPORT
    assert read(column, "Our bridges are a disgrace").kind is Kind.OPINION
    assert read("\n".join(items), "World in brief").kind is Kind.ROUNDUP


def test_depth_leaves_out_the_sentence_that_it_cuts():
    depth = REPORT.index("three months")
    (page,) = read_pages([Article(text=REPORT)], depth=depth)
    assert REPORT[: page.sentences[-1].end].endswith(LEAD)


def test_a_page_reads_the_same_whatever_it_is_batched_with():
    articles = [Article(text=REPORT), Article(), Article(title="Port shut")]
    articles += [Article(text=CHINESE_REPORT, title="大桥封闭"), Article(text="……")]
    for article, page in zip(articles * 200, read_pages(articles * 200), strict=True):
        assert len(page.sentences) in (0, 6, 11)
        assert (page.headline is None) == (not article.title)
    for article, page in zip(articles, read_pages(articles), strict=True):
        (alone,) = read_pages([article])
        assert page.kinds == pytest.approx(alone.kinds, abs=1e-4)
        for ours, theirs in zip(page.sentences, alone.sentences, strict=True):
            assert ours[:3] == theirs[:3]
            assert ours[3:] == pytest.approx(theirs[3:], abs=1e-4)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from([*'Aa1 .?\n"“”。，（）—_台½ͺ\ud800', LEAD, "(AP) - ", "原标题：", " MORE"]),
        max_size=25,
    ).map("".join),
    st.sampled_from(["", "？", LEAD]),
)
def test_pieces_are_in_order_lose_no_word_and_have_chances_that_add_up(text, title):
    page = read(text, title)
    edges = [edge for piece in page.sentences for edge in piece[:2]]
    assert edges == sorted(edges)
    kept = "".join(text[piece.start : piece.end] for piece in page.sentences)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))
    for piece in (*page.sentences, *read_sentences([text])):
        assert sum(piece[-4:]) == pytest.approx(1, abs=1e-4)
    assert sum(page.kinds.values()) == pytest.approx(1, abs=1e-4)


def test_any_letter_of_any_script_can_be_a_sentence():
    letters = [chr(code) for code in range(min(sys.maxunicode, 0x3400)) if chr(code).isalnum()]
    assert len(read_sentences(letters)) == len(letters)


def test_a_feature_that_the_model_does_not_know_is_an_error():
    network = load_model().kind
    features = dict.fromkeys([*network.inputs[1:], "new"], np.zeros(1))
    with pytest.raises(ValueError, match="new"):
        network.predict(features)


@pytest.mark.parametrize(
    ("front", "title"),
    [
        ("临川市政府宣布封闭城北大桥", "临川市政府宣布封闭城北大桥"),
        ("老桥突现裂缝引发市民担忧海外网3月4日电", "另一个标题"),
        ("新华社临川3月4日电记者林晓 ", ""),
        ("临川财经3月4日讯", ""),
        ("图片来源：临川日报 ", ""),
    ],
)
def test_a_chinese_lead_that_opens_with_no_date_is_freed_too(front, title):
    assert body(front + CHINESE_LEAD, title) == [CHINESE_LEAD]


def test_a_chinese_lead_that_only_goes_on_from_its_headline_stays_whole():
    title = "临川市人大常委会通过决议"
    lead = f"{title}要求有关部门在三个月内完成全部老旧桥梁的检测。"
    assert body(lead, title) == [lead]


def test_a_wire_that_is_cited_as_a_source_is_no_dateline():
    sentence = "据临川新闻网3月4日讯，城北大桥因桥墩出现裂缝将封闭三个月。"
    assert body(sentence) == [sentence]


def test_a_headline_between_a_credit_and_the_lead_is_cut_out():
    title = "Eastmere bridge shut after cracks found"
    assert body(f"Lee Marsh/Getty Images {title} {LEAD}", title) == [LEAD]


def test_a_scrape_that_caught_only_other_headlines_has_no_body():
    text = (
        "远航集团股价跌停！\n多地上调最低工资标准\n房贷利率还会再降吗？\n"
        "云岭隧道今日通车 车程缩短一半\n白河县一煤矿被责令停产整顿"
    )
    assert body(text, "临川城北大桥因桥墩开裂将封闭三个月") == []


def test_a_lead_that_says_only_that_something_drew_attention_does_not_stand_alone():
    lead = "近日，临川市“城北大桥桥墩开裂”一事引发网友广泛关注。"
    found = pieces(lead + CHINESE_LEAD, "临川城北大桥将封闭三个月")
    assert [words for words, piece in found.items() if piece.stands_alone] == [CHINESE_LEAD]


@pytest.mark.parametrize(
    ("lead", "sentence"),
    [
        (LEAD, "Meanwhile, Ohio's governor ordered checks on 40 other bridges on Tuesday."),
        (CHINESE_LEAD, "与此同时，省交通厅5日下令对全省40座老旧桥梁进行检测。"),
    ],
)
def test_a_sentence_that_opens_with_a_connective_needs_the_one_before(lead, sentence):
    judged = pieces(f"{lead}\n{sentence}")[sentence]
    assert judged.needs_previous == max(judged[-4:])
