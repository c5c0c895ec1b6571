import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from news import MILL

from newsloom import check, summaries
from newsloom.extracts.budget import Budget
from newsloom.models import Article
from newsloom.neural.fluent import check_written, rewrite, write_summary
from newsloom.neural.fluent.drafts import Reply, draft_sentences, restore_stops

SOURCES = [Article(), Article(MILL)]
TRUE = "Norwood Fibre said the Ardley paper mill will close in June with the loss of 340 jobs."
WRONG = "The mill has made newsprint beside the river Teel since 1951."
INVENTED = "Police arrested seven protesters outside parliament in Lisbon."
VAGUE = "Norwood Fibre is giving up on papermaking at Ardley in June."


class Parrot:
    most_words = 500

    def __init__(self, reply):
        self.reply, self.briefs = reply, []

    def write(self, brief):
        self.briefs.append(brief)
        return Reply(self.reply)


def written(*sentences, sources=SOURCES, budget=None, **options):
    return write_summary(sources, Parrot(" ".join(sentences)), budget or Budget(), **options)


def test_a_supported_sentence_is_kept_and_cites_its_evidence():
    summary = written(TRUE)
    assert summary.text == TRUE
    cited = summary.sentences[0].citations[0]
    assert cited.article == 1 and "340 jobs" in MILL[cited.start : cited.end]
    assert "checked" in summary.note and "Failed" not in summary.note


def test_a_wrong_figure_brings_back_the_source_sentence():
    summary = written(TRUE, WRONG, explain=True)
    replacement = summary.sentences[1]
    cited = replacement.citations[0]
    assert replacement.text == WRONG.replace("1951", "1921") == MILL[cited.start : cited.end]
    assert "1951" in replacement.why
    assert "replaced by the source's own words: sentence 2." in summary.note


def test_a_sentence_that_cannot_be_settled_is_kept_and_marked():
    summary = written(TRUE, VAGUE)
    assert summary.text == f"{TRUE} {VAGUE[:-1]} [unverified]."
    assert [each.verdict for each in summary.sentences] == ["stated", "cannot_tell"]
    assert "marked as unverified: sentence 2." in summary.note


@pytest.mark.parametrize("mark", ["[unverified]", "\\[unverified\\]", "〔未核实〕"])
def test_the_mark_is_not_checked_as_a_claim(mark):
    assert check(f"{TRUE[:-1]} {mark}.", [MILL]).is_verified


def test_an_answer_cites_only_what_the_quoted_sentences_cite():
    quoted, writer = summaries.summarize(SOURCES), Parrot(f"{TRUE} {INVENTED}")
    answer = rewrite(quoted, writer, question="How many jobs will go?")
    assert answer.text == TRUE and writer.briefs[0].question == "How many jobs will go?"
    given = {citation for each in quoted.sentences for citation in each.citations}
    assert given >= set(answer.sentences[0].citations) != set()


def test_a_trained_models_headline_needs_no_full_stop_and_its_invention_is_not_shown():
    quoted = summaries.summarize(SOURCES)
    assert check_written([TRUE[:-1]], quoted.sentences, SOURCES, Budget()).text == TRUE[:-1]
    summary = check_written([INVENTED], quoted.sentences, SOURCES, Budget())
    assert summary.sentences == quoted.sentences and "quoted instead" in summary.note


def test_an_invention_is_dropped():
    summary = written(TRUE, INVENTED)
    assert summary.text == TRUE
    assert "dropped: 1 sentence." in summary.note


def test_a_pronoun_does_not_outlive_the_sentence_that_it_points_to():
    summary = written(TRUE, INVENTED, "It has made newsprint beside the river Teel since 1921.")
    assert "It has" not in summary.text


def test_repeats_and_a_cut_off_ending_are_left_out():
    assert written(TRUE, TRUE, "The town council will meet on").text == TRUE


@pytest.mark.parametrize(("reply", "note"), [("", "was empty"), (INVENTED, "passed the check")])
def test_a_useless_draft_gives_the_extractive_summary_and_says_so(reply, note):
    summary = written(reply)
    assert summary.sentences == summaries.summarize(SOURCES).sentences
    assert note in summary.note and "quoted instead" in summary.note


def test_chinese_is_checked_too():
    source = (
        "台风“青鸾”9日凌晨在东澜市登陆，全市转移群众12万人。东澜市政府将投入35亿元用于灾后重建。"
    )
    true, wrong = "台风“青鸾”9日凌晨在东澜市登陆。", "东澜市政府将投入350亿元用于灾后重建。"
    summary = written(true + wrong, sources=[Article(source)])
    assert summary.text == true + wrong.replace("350", "35")


def test_the_writer_gets_only_the_evidence_that_matches_the_query():
    writer = Parrot("")
    write_summary(SOURCES, writer, Budget(words=40), query=["council"])
    [brief] = writer.briefs
    assert brief.words == 40 and any("council" in each.text for each in brief.evidence)
    assert not any("1921" in each.text for each in brief.evidence)


def test_no_model_runs_when_there_is_nothing_to_summarize():
    writer = Parrot(TRUE)
    assert not write_summary([Article()], writer, Budget()).text
    assert not writer.briefs


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.lists(st.sampled_from([TRUE, WRONG, INVENTED]), max_size=4),
    st.none() | st.integers(1, 50),
    st.none() | st.integers(1, 250),
)
def test_budgets_are_ceilings_and_nothing_false_or_uncited_gets_through(draft, words, chars):
    summary = written(*draft, budget=Budget(words, chars))
    assert Budget(words, chars).fits(summary.text)
    assert all(sentence.citations for sentence in summary.sentences)
    assert "1951" not in summary.text and "Lisbon" not in summary.text


def test_a_reply_is_stripped_to_its_prose():
    reply = (
        "Here is the summary:\n## Mill\n"
        "- The **mill** will close [1].\n2. Talks begin on Friday .<n>Summary: Jobs will go."
    )
    expected = ["The mill will close.", "Talks begin on Friday.", "Jobs will go."]
    assert draft_sentences(reply) == expected


def test_a_quotation_of_two_sentences_stays_whole():
    quotation = "“We were not told. It is a disgrace,” Holm said."
    assert draft_sentences(f"{quotation} Talks begin. “We will") == [
        quotation,
        "Talks begin.",
    ]


def test_a_quotation_gets_back_only_the_full_stop_that_its_source_has():
    reply = 'Holm called it "a disgrace" The "Teel" Mill will shut.'
    restored = restore_stops(reply, ['Holm called the plan "a disgrace."'])
    assert restored == reply.replace('disgrace"', 'disgrace."')
