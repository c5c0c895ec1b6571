"""The one line into which a digest folds its passing mentions."""

from typing import TYPE_CHECKING

from newsloom.render.interface import Interface

if TYPE_CHECKING:
    from newsloom.archive.reading.subjects import Passing

_NAMED = 3


def passing_line(passing: "Passing | None", ui: Interface) -> str:
    """Empty if there are none."""
    if passing is None:
        return ""
    line = ui.say(
        "Mentioned in passing in {articles}", articles=ui.count(passing.articles, "article")
    )
    colon, semicolon = ("：", "；") if ui.lang == "zh" else (": ", "; ")
    named = semicolon.join(f"{each.title} ({each.id})" for each in passing.storylines[:_NAMED])
    return line + (colon + named if named else "") + " …" * (len(passing.storylines) > _NAMED)
