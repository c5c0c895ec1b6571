import random
import time

import pytest

from newsloom.text.speakers import attribution_at, find_attributions, find_quotations

REPORT = """\
Transport Minister Maria Okoye said on Tuesday that the Halden bridge would stay shut until June.

Engineer David Brandt (R-Ohio) inspected the piers. “The cracks are wider than we feared,” he told \
reporters. “Nobody should drive over it.”

“We will not take chances with lives,” Okoye said.

Norvale Construction Inc built the bridge in 2009. The company said it was not to blame.

The river is expected to rise again. Two drivers were hurt, according to police.
"""
CHINESE = """\
青禾市交通局局长王晓岚3月5日表示，大桥将封闭至6月。她还说，绕行方案已经公布。
“裂缝比我们预想的要宽得多。”工程师李建国告诉记者。
据新华社报道，两名司机受伤。
市政府昨天发布了一份公告。
"""


def speaker_at(text, words):
    found = attribution_at(find_attributions(text), text.index(words))
    return found and found.speaker


@pytest.mark.parametrize(
    ("text", "words", "speaker"),
    [
        (REPORT, "stay shut", "Maria Okoye"),
        (REPORT, "The cracks", "David Brandt"),
        (REPORT, "Nobody should", "David Brandt"),
        (REPORT, "not take chances", "Maria Okoye"),
        (REPORT, "not to blame", "Norvale Construction"),
        (REPORT, "Two drivers", "police"),
        (REPORT, "inspected the piers", None),
        (REPORT, "rise again", None),
        (CHINESE, "大桥将封闭", "王晓岚"),
        (CHINESE, "绕行方案", "王晓岚"),
        (CHINESE, "裂缝比", "李建国"),
        (CHINESE, "两名司机", "新华社"),
        (CHINESE, "一份公告", None),
    ],
    ids=lambda value: value if value and len(value) < 30 else "",
)
def test_words_are_traced_to_their_speaker(text, words, speaker):
    assert speaker_at(text, words) == speaker


def test_a_relative_is_not_taken_for_the_person_named():
    assert speaker_at("王晓岚的母亲表示，女儿至今没有回家。", "至今") == "王晓岚的母亲"


def test_a_lone_sentence_gives_its_parts():
    text = "“It is over,” Jo Lee said in a statement."
    (found,) = find_attributions(text)
    parts = [text[slice(*span)] for span in (*found.content, found.source, found.cue)]
    assert parts == ["“It is over,”", "Jo Lee", "said"]
    assert found.quoted and found.named


def test_a_pronoun_with_no_one_before_it_has_no_speaker():
    (found,) = find_attributions("He said the plant would close.")
    assert found.source and found.speaker is None


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('He said "no" and "never".', ['"no"', '"never"']),
        ("“It runs on.\n“It ends,” she said.", ["“It runs on.", "“It ends,”"]),
        ("She called it 'a dog's dinner' in the workers' hall.", ["'a dog's dinner'"]),
        ("“He said ‘go’ to us.”", ["“He said ‘go’ to us.”"]),
        ('A 12" pipe burst.', []),
        ('他说：“不行。"又说「好」。', ['“不行。"', "「好」"]),
    ],
)
def test_quotations_are_found_with_their_marks(text, quoted):
    assert [text[start:end] for start, end in find_quotations(text)] == quoted


def test_every_range_lies_in_the_text_however_messy():
    chance = random.Random(3)
    pieces = [*"“”\"'(),.:\n ", "said ", "he ", "Jo Lee ", "表示", "他", "告诉", "。", "the firm "]
    for _ in range(500):
        text = "".join(chance.choices(pieces, k=chance.randrange(30)))
        for found in find_attributions(text):
            spans = [*found.content, found.cue, found.source or found.cue]
            assert all(0 <= start < end <= len(text) for start, end in spans)


def test_time_grows_with_the_length_of_the_text_and_no_faster():
    def seconds(copies):
        started = time.process_time()
        find_attributions(REPORT.replace("\n", " ") * copies)
        return time.process_time() - started

    seconds(1)
    assert seconds(160) < 24 * seconds(20)
