"""Word's `.docx` files."""

from typing import IO, Any

from newsloom.errors import InputError
from newsloom.text.tokens import squeeze

# A text box is written twice, the second time for older programs.
_SHOWN = "not(ancestor::w:del | ancestor::w:moveFrom | ancestor::*[local-name()='Fallback'])"


class WordFile:
    def __init__(self, name: str, document: IO[bytes]) -> None:
        import docx

        try:
            body = docx.Document(document).element.body
            # python-docx's own lists leave out tables, text boxes and tracked insertions.
            texts = map(_text, body.xpath(f".//w:p[{_SHOWN}]"))
            self.paragraphs = [text for text in texts if text]
            self.tables = [
                [[_cell(cell) for cell in row.xpath("w:tc")] for row in table.xpath("w:tr")]
                for table in body.xpath("w:tbl")
            ]
        # It does not validate, so a wrong part fails in any of these ways.
        except (KeyError, ValueError, SyntaxError, AttributeError, TypeError) as error:
            cause = squeeze(str(error))
            raise InputError(f"{name}: not a Word document that can be read ({cause})") from error


def _text(paragraph: Any) -> str:
    """Without the paragraphs of a text box inside it, which follow on their own."""
    runs = paragraph.xpath(f".//w:r[{_SHOWN}]")
    own = (run for run in runs if next(run.iterancestors(paragraph.tag)) is paragraph)
    return "".join(run.text for run in own).strip()


def _cell(cell: Any) -> str:
    return "\n\n".join(filter(None, map(_text, cell.xpath(f".//w:p[{_SHOWN}]"))))
