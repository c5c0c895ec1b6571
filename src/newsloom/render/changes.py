"""An import or a correction in a few words, in English or Chinese."""

from newsloom.models import Change
from newsloom.render.interface import Interface

_MOST_IDS = 4
_PHRASES = {
    "import": "import of {label}",
    "refresh": "refresh of the feeds",
    "merge": "merge of {ids}",
    "split": "split of {ids} from {target}",
    "move": "move of {ids} to {target}",
    "rename": "renaming of {target} to “{label}”",
    "alias": "joining of {label}",
    "part": "parting of {label}",
    "remove": "removal of {articles}",
}
_UNNAMED = {"import": "import of {articles}", "rename": "return of {target} to its automatic title"}


def change_phrase(change: Change, ui: Interface) -> str:
    """A noun phrase, such as "merge of s3, s5", that fits after "Undo the"."""
    ids = ui.say(", ").join(change.subjects[:_MOST_IDS])
    if len(change.subjects) > _MOST_IDS:
        ids += " " + ui.say("and {n} more", n=len(change.subjects) - _MOST_IDS)
    phrases = _PHRASES if change.label else _PHRASES | _UNNAMED
    articles = ui.count(change.removed or change.added + change.updated, "article")
    return ui.say(
        phrases[change.kind], ids=ids, target=change.target, label=change.label, articles=articles
    )
