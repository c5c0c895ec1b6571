"""A digest as a file to pass on. Each writer is imported only when it is asked for."""

from newsloom.archive.reading.digests import Digest
from newsloom.render.interface import Interface


def digest_file(digest: Digest, form: str, ui: Interface, topic: str | None = None) -> bytes:
    """`form` is docx, eml, html or md. `topic` opens the title of the first two."""
    if form == "docx":
        from newsloom.render.word import digest_docx

        return digest_docx(digest, ui, topic)
    if form == "eml":
        from newsloom.render.mail import digest_mail

        return digest_mail(digest, ui, topic)
    if form == "md":
        from newsloom.render.markdown import digest_markdown

        return digest_markdown(digest, ui).encode(errors="replace")
    from newsloom.render.html import digest_page

    return digest_page(digest, ui).encode(errors="replace")
