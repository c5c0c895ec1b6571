"""A digest as a Word file. A citation links to its article, or else to its entry in the file."""

import re
from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor

from newsloom.archive.reading.digests import Digest
from newsloom.render.interface import Interface
from newsloom.render.messages import digest_subject
from newsloom.render.outline import Run, digest_outline

_STYLES = {
    "heading": "Heading 1",
    "text": "Normal",
    "source": "Source",
    "bullet": "List Bullet",
    "note": "Source",
}
_FAINT, _LINK = RGBColor(0x66, 0x66, 0x66), RGBColor(0x05, 0x63, 0xC1)
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def digest_docx(digest: Digest, ui: Interface, topic: str | None = None) -> bytes:
    title = _NOT_XML.sub("", digest_subject(digest, ui, topic))
    document = _blank(title)
    document.add_paragraph(title, "Title")
    anchored: set[int] = set()
    for section in digest_outline(digest, ui):
        for paragraph in section:
            written = document.add_paragraph(style=_STYLES[paragraph.kind])
            if paragraph.source and paragraph.source not in anchored:
                anchored.add(paragraph.source)
                number, name = paragraph.source, f"source{paragraph.source}"
                written._p.append(_element("w:bookmarkStart", id=number, name=name))
                written._p.append(_element("w:bookmarkEnd", id=number))
            for run in paragraph.runs:
                _add_run(written, run)
    document.save(out := BytesIO())
    return out.getvalue()


def _blank(title: str) -> Any:
    document: Any = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = title[:255], "Newsloom", ""
    about.created = about.modified = datetime.now(UTC)
    document.sections[0].left_margin = document.sections[0].right_margin = Inches(1)
    source = document.styles.add_style("Source", WD_STYLE_TYPE.PARAGRAPH)
    source.font.size, source.font.color.rgb = Pt(8.5), _FAINT
    source.paragraph_format.space_after = Pt(0)
    document.styles["Title"].font.size = Pt(20)
    document.styles["Normal"].paragraph_format.space_after = Pt(4)
    # Without this, Word sets Chinese in a Japanese typeface.
    for language in document.styles.element.xpath("//w:lang") + document.settings.element.xpath(
        "//w:themeFontLang"
    ):
        language.set(qn("w:eastAsia"), "zh-CN")
    return document


def _add_run(paragraph: Any, run: Run) -> None:
    written = paragraph.add_run(_NOT_XML.sub("", run.text))
    written.bold = run.style == "strong" or None
    written.font.superscript = run.style == "marker" or None
    if run.style == "faint":
        written.font.color.rgb = _FAINT
    if run.link:
        link = _element("w:hyperlink")
        target = paragraph.part.relate_to(run.link, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link.set(qn("r:id"), target)
    elif run.source:
        link = _element("w:hyperlink", anchor=f"source{run.source}")
    else:
        return
    written.font.color.rgb = _LINK
    paragraph._p.append(link)
    link.append(written._r)


def _element(tag: str, **attributes: object) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
