"""A digest as an e-mail with no recipient yet."""

from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate

from newsloom.archive.reading.digests import Digest
from newsloom.render.interface import Interface
from newsloom.render.markdown import digest_markdown
from newsloom.render.messages import digest_blocks, digest_subject


def digest_mail(digest: Digest, ui: Interface, topic: str | None = None) -> bytes:
    markup = "\n".join(digest_blocks(digest, ui, "html"))
    mail = EmailMessage(SMTP)
    mail["Subject"] = digest_subject(digest, ui, topic)
    mail["From"] = "Newsloom <newsloom@localhost>"
    mail["Date"] = formatdate(localtime=True)
    mail["X-Unsent"] = "1"  # Asks a mail program to open it as a draft.
    mail.set_content(digest_markdown(digest, ui), cte="base64")
    mail.add_alternative(f'<div lang="{ui.lang}">\n{markup}</div>\n', subtype="html", cte="base64")
    return mail.as_bytes()
