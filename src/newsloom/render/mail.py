"""A digest as an e-mail with no recipient yet."""

from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate

from markdown_it import MarkdownIt

from newsloom.archive.reading.digests import Digest
from newsloom.render.interface import Interface
from newsloom.render.markdown import digest_markdown
from newsloom.render.wording import digest_heading


def digest_mail(digest: Digest, ui: Interface) -> bytes:
    """Its HTML is bare markup, since mail programs drop a page's styles, font and script."""
    text = digest_markdown(digest, ui)
    markup = MarkdownIt("commonmark", {"html": False}).render(text)
    mail = EmailMessage(SMTP)
    mail["Subject"] = digest_heading(digest, ui)
    mail["From"] = "Newsloom <newsloom@localhost>"
    mail["Date"] = formatdate(localtime=True)
    mail["X-Unsent"] = "1"  # Asks a mail program to open it as a draft.
    mail.set_content(text, cte="base64")
    mail.add_alternative(f'<div lang="{ui.lang}">\n{markup}</div>\n', subtype="html", cte="base64")
    return mail.as_bytes()
