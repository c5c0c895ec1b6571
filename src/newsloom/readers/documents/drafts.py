"""The whole text of one document, for a reader who wants its words and not an article."""

import zipfile
from pathlib import Path

from newsloom.models import Article
from newsloom.readers import signatures
from newsloom.readers.files import File, open_file
from newsloom.readers.formats import ZIP_DAMAGE, binary_parts, check_office_size
from newsloom.readers.options import DEFAULT_OPTIONS
from newsloom.readers.sources import read_rows


def read_document(source: str | Path, *, encoding: str | None = None) -> str:
    """The text of a Word, PDF, RTF, HTML, mail or text file, or of standard input for "-".

    Plain text and Markdown come back as they are, so that offsets refer to the file. Otherwise
    the headline is the first paragraph. A file that cannot be read raises `InputError`.
    """
    with open_file(source, encoding=encoding) as file:
        if signatures.is_zip(file):
            return "\n\n".join(_word_paragraphs(file))
        if signatures.is_pdf(file):
            from newsloom.readers.documents.pdf import pdf_text

            return "\n\n".join(pdf_text(file).paragraphs)
        if signatures.is_rtf(file):
            from newsloom.readers.documents.rtf import rtf_paragraphs, rtf_text

            return "\n\n".join(rtf_paragraphs(rtf_text(file)))
        if signatures.is_mail(file):
            mail = next(read_rows(file))
            if not isinstance(mail, Article):
                raise file.error(mail.reason)
            return f"{mail.title}\n\n{mail.text}".strip()
        if next(binary_parts(file, DEFAULT_OPTIONS), None):
            raise file.error("a table or a crawl, not one document")
        if file.suffix not in (".txt", ".md") and signatures.is_page(file):
            from newsloom.readers.markup import element_text, parse_html

            page = parse_html(file.whole_text())
            return element_text(next(page.iter("body"), page))
        return file.whole_text()


def _word_paragraphs(file: File) -> list[str]:
    from newsloom.readers.documents.word import WordFile

    with file.seekable() as whole:
        try:
            package = zipfile.ZipFile(whole)
            if "word/document.xml" not in package.namelist():
                raise file.error("not a Word document: save it as .docx, PDF or text")
            check_office_size(file, package)
        except ZIP_DAMAGE as error:
            raise file.error(f"damaged or cut short ({error})") from error
        whole.seek(0)
        return WordFile(file.name, whole).paragraphs
