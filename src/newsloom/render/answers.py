"""An answer for a terminal, as Markdown and as rows."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from newsloom.answers.results import Answer, AnswerSentence
from newsloom.checking.results import Disagreement
from newsloom.models import Sentence
from newsloom.render.escaping import markdown_text
from newsloom.render.interface import Interface
from newsloom.render.markdown import blocks, source_entry, source_list
from newsloom.render.quoting import marked_lines
from newsloom.render.wording import Footnotes

if TYPE_CHECKING:
    from rich.console import RenderableType

COLUMNS = ("question", "answer", "text", "date", "status", "article", "source", "url", "storyline")


def pieces(sentence: Sentence) -> list[tuple[str, bool]]:
    """The sentence's text, cut where its answering words start and end."""
    marks = sentence.marks if isinstance(sentence, AnswerSentence) else ()
    lines = marked_lines(sentence.text, marks)
    return [(piece.text, piece.span is not None) for line in lines for piece in line]


def status_label(sentence: Sentence, ui: Interface) -> str:
    labels = {"forecast": ui.say("An earlier forecast"), "earlier": ui.say("An earlier figure")}
    return labels.get(getattr(sentence, "status", None) or "", "")


def disagreement_heading(disagreement: Disagreement, ui: Interface) -> str:
    if disagreement.updated:
        return ui.say("The figure was updated, latest first")
    return ui.say("Where the reports disagree")


def answer_view(answer: Answer, ui: Interface) -> Iterator["RenderableType"]:
    from newsloom.render.terminal import ID_STYLE, Prose, clipped, labelled

    footnotes, rows = Footnotes(answer.references), []
    for each in answer.sentences:
        # A plain terminal, or a pipe, shows no emphasis.
        words = [(f"‹{text}›", "bold") if is_in else (text, "") for text, is_in in pieces(each)]
        facts = " · ".join(filter(None, (status_label(each, ui), getattr(each, "storyline", ""))))
        ending = (footnotes.markers(each), ID_STYLE), (f" ({facts})" * bool(facts), "dim")
        rows.append((each.date or "", Prose(*words, *ending)))
    yield labelled(rows, "dim") if rows else Prose(ui.say(answer.note or ""))
    for disagreement in answer.disagreements:
        heading = f"{disagreement_heading(disagreement, ui)}: "
        yield from ("", Prose((heading, "bold"), _figures(disagreement, footnotes)))
    listed = [(f"[{number}]", each) for number, each in footnotes.unlisted()]
    if answer.references:
        yield "" if rows else Prose(ui.say("The nearest articles"), ":")
        yield labelled(
            (label, clipped(" · ".join(filter(None, facts)), "dim"))
            for label, each in listed or [("-", each) for each in answer.references]
            for facts in [(str(each.article), each.source, (each.date or "")[:10], each.title)]
        )


def answer_markdown(answer: Answer, ui: Interface) -> str:
    footnotes, lines = Footnotes(answer.references), []
    for each in answer.sentences:
        words = "".join(_emphasized(text, is_marked) for text, is_marked in pieces(each))
        facts = ", ".join(filter(None, (each.date, status_label(each, ui))))
        lines.append(f"- {f'*({facts})* ' * bool(facts)}{words} {_markers(each, footnotes)}")
    rivals = [
        f"{disagreement_heading(each, ui)}: {markdown_text(_figures(each, footnotes))}"
        for each in answer.disagreements
    ]
    nearest = [] if lines else [f"- {source_entry(each)}" for each in answer.references]
    return blocks(
        f"**{markdown_text(answer.question)}**",
        "\n".join(lines),
        *rivals,
        markdown_text(ui.say(answer.note or "")),
        f"{ui.say('The nearest articles')}:" * bool(nearest),
        "\n".join(nearest) or f"{ui.say('Sources')}:\n\n{source_list(footnotes)}" * bool(lines),
    )


def answer_rows(answer: Answer) -> Iterator[dict[str, Any]]:
    """One for each sentence, with its first source."""
    references = {each.article: each for each in answer.references}
    for each in answer.sentences:
        first = references[each.citations[0].article]
        yield {
            "question": answer.question,
            "answer": ", ".join(text for text, is_marked in pieces(each) if is_marked),
            "text": each.text,
            "date": each.date,
            "status": getattr(each, "status", None),
            "article": first.article,
            "source": first.source,
            "url": first.url,
            "storyline": getattr(each, "storyline", None),
        }


def _figures(disagreement: Disagreement, footnotes: Footnotes) -> str:
    return "; ".join(
        f"{figure.text} {footnotes.markers(Sentence(figure.text, figure.citations))}"
        for figure in disagreement.figures
    )


def _emphasized(text: str, is_marked: bool) -> str:
    before, after = " " * text.startswith(" "), " " * (text.endswith(" ") and not text.isspace())
    return f"{before}{'**' * is_marked}{markdown_text(text.strip())}{'**' * is_marked}{after}"


def _markers(sentence: Sentence, footnotes: Footnotes) -> str:
    """ "[1](+2)" would be read as a link."""
    return footnotes.markers(sentence).replace("](", "] (")
