"""Mail, singly or in an mbox: the subject, sender, date and text, and nothing of the recipient."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import getaddresses, parseaddr
from typing import Any

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers import limits
from newsloom.readers.documents.mail_text import without_quoting, without_recipient
from newsloom.readers.exports.labelled import label_of, split_label
from newsloom.readers.files import File, decoded
from newsloom.readers.markup import element_text, parse_html
from newsloom.readers.outlets import outlet_name, site_of
from newsloom.readers.parts import Documents, Page, Pages
from newsloom.readers.records import Record, unexpected
from newsloom.readers.tables.profiles import length_in_words
from newsloom.text.lexicon import any_of, word_labels
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_ENVELOPE = re.compile(rb"From \S* .*\d\d:\d\d.*\d{4}")
_RECIPIENTS = ("to", "cc", "bcc", "delivered-to", "x-original-to", "envelope-to", "resent-to")
_HIDDEN = "//head | //*[contains(translate(@style, ' ', ''), 'display:none')]"
_FORWARD = lazy_regex(rf"{any_of('exports.forwards')} ?[:：]", re.IGNORECASE)
_PASSED_ON = lazy_regex(
    rf"^(?:(?:{any_of('exports.forwards')}|{any_of('exports.replies')}) ?[:：]\s*)+", re.IGNORECASE
)
_LINKED_TEASER = lazy_regex(r"(?:\.\.\.|…)\s*<?https?://")
_MOST_FORWARDS = 10
_WORDS_OF_A_COVER_NOTE = 40
_WORDS_OF_A_TEASER = 80
_PADDING = re.compile(rb"(?im)(^content-transfer-encoding: *\S+|=|^)[ \t]+(?=\r?$)")
_BOM = b"\xef\xbb\xbf"


def mail_part(file: File) -> Documents | Pages:
    if _ENVELOPE.match(file.head.removeprefix(_BOM).lstrip()):
        rows = (_record(f"{file.name}:{at}", data) for at, data in enumerate(_messages(file), 1))
        return Documents(file.name, "mbox", rows, independent=True)
    data = file.whole_bytes().removeprefix(_BOM).lstrip()
    if re.search(rb"(?im)^(?:Snapshot-Content-Location:|From: .?Saved by)", data[:2000]):
        return _saved_page(file, data)
    return Documents(file.name, "mail", [_record(file.name, data)], independent=True)


def _saved_page(file: File, data: bytes) -> Pages:
    """MHTML, which browsers write with the headers of a mail."""
    body = _parsed(data).get_body(("html",))
    if body is None:
        raise file.error("a saved page without its HTML")
    url = str(body.get("content-location", ""))
    page = Page(file.name, _content(body), url if url.startswith("http") else None)
    return Pages(file.name, "web page", [page])


def _messages(file: File) -> Iterator[bytes | None]:
    """None stands for one that is too large. The `mailbox` module cannot read a stream."""
    held, started = bytearray(), False
    while line := file.stream.readline(limits.DOCUMENT_BYTES):
        if _ENVELOPE.match(line.removeprefix(_BOM)[:300]):
            if started:
                yield bytes(held) if len(held) <= limits.DOCUMENT_BYTES else None
            held, started = bytearray(), True
        elif len(held) <= limits.DOCUMENT_BYTES:
            held += line[1:] if line.startswith(b">From ") else line
    yield bytes(held) if len(held) <= limits.DOCUMENT_BYTES else None


def _record(where: str, data: bytes | None) -> Record | Skip:
    if data is None:
        return Skip(where, limits.TOO_LARGE)
    try:
        return Record(where, _fields(_parsed(data)))
    except InputError as error:
        return Skip(where, str(error))
    except Exception as error:  # The standard parser fails in many ways on malformed headers.
        return Skip(where, unexpected(error))


def _parsed(data: bytes) -> EmailMessage:
    # Gateways pad lines. The standard says to ignore that, but the parser would decode nothing.
    unpadded = _PADDING.sub(rb"\1", data)
    return message_from_bytes(unpadded, policy=policy.default)


def _fields(message: EmailMessage) -> dict[str, Any]:
    recipients = [_header(message, name) for name in _RECIPIENTS]
    attached = (part for part in message.walk() if part.get_content_type() == "message/rfc822")
    if forwarded := next(attached, None):
        recipients.append(_header(message, "from"))
        message = forwarded.get_content()
        recipients += [_header(message, name) for name in _RECIPIENTS]
    headers = {name: _header(message, name) for name in ("from", "date", "subject")}
    text = _body(message)
    for _ in range(_MOST_FORWARDS):
        quoted = _quoted_headers(text) if _PASSED_ON.match(headers["subject"]) else None
        if not quoted or (
            not _FORWARD.match(headers["subject"]) and len(quoted[1]) * 2 < len(text)
        ):
            break
        recipients += [headers["from"], quoted[0].pop("to", "")]
        headers, text = headers | quoted[0], quoted[1]
    if _PASSED_ON.match(headers["subject"]):
        text = without_quoting(text)
    _check_is_article(message, text)
    name, address = parseaddr(headers["from"])
    people = [pair for each in recipients for pair in getaddresses([each]) if any(pair)]
    to_self = any(address == other for _, other in people) and not message["list-id"]
    people = [(other if other != name or to_self else "", place) for other, place in people]
    subject = _PASSED_ON.sub("", headers["subject"], count=1)
    title, text = without_recipient(subject, text, people)
    if not text:
        raise InputError("a mail without text; attachments are not read")
    sender = name if name and "@" not in name else None
    site = site_of(f"//{address.rpartition('@')[2]}")
    source = None if to_self else sender or outlet_name(site)
    return {"title": title, "text": text, "date": headers["date"], "source": source}


def _check_is_article(message: EmailMessage, text: str) -> None:
    files = (part for part in message.iter_attachments() if part.get_content_maintype() != "image")
    if (
        any(part.get_filename() for part in files)
        and length_in_words(text) < _WORDS_OF_A_COVER_NOTE
    ):
        raise InputError("only a note with an attachment, which is not read: save it and add that")
    plain = message.get_body(("plain",))
    listing = _content(plain) if plain is not None else ""
    teasers = len(_LINKED_TEASER.findall(listing))
    if (
        teasers > 1
        and length_in_words(re.sub(r"http\S+", "", listing)) < teasers * _WORDS_OF_A_TEASER
    ):
        raise InputError(f"a list of {teasers} teasers, such as an alert: follow its feed instead")


def _header(message: EmailMessage, name: str) -> str:
    raw = [value for key, value in message.raw_items() if key.lower() == name]
    if name == "date":  # As it is written: the parser would drop a zone that it does not know.
        return re.sub(r"\(.*\)", "", "".join(raw[:1])).strip()
    # Old Chinese mail has raw bytes in its headers, and GBK labelled as its subset.
    charset = next(filter(None, message.get_charsets()), None)
    texts = (decoded(value.encode("utf-8", "surrogateescape"), charset) for value in raw)
    whole = re.sub(r"(?i)=\?gb2312\?", "=?gb18030?", ", ".join(texts))
    return squeeze(str(policy.default.header_factory(name, squeeze(whole))))


def _body(message: EmailMessage) -> str:
    """The plain part, unless it is a stub or strewn with the links that HTML hides."""
    plain, html = (message.get_body((kind,)) for kind in ("plain", "html"))
    text = _content(plain).replace("\r\n", "\n") if plain is not None else ""
    if plain is not None and str(plain.get_param("format")).lower() == "flowed":
        text = text.replace(" \n", " ")
    if html is None:
        return text
    page = parse_html(_content(html))
    for hidden in page.xpath(_HIDDEN):
        hidden.clear(keep_tail=True)
    shown = element_text(page)
    return shown if shown and (len(shown) > 2 * len(text) or text.count("://") > 2) else text


def _content(part: Any) -> str:
    return decoded(part.get_payload(decode=True) or b"", part.get_content_charset())


def _quoted_headers(text: str) -> tuple[dict[str, str], str] | None:
    """The headers that a forwarded mail has in its text, and what follows them."""
    lines = [re.sub(r"^> ?", "", line) for line in text.split("\n")]
    headers: dict[str, str] = {}
    end = 0
    for at, line in enumerate(lines[:60]):
        name, found = word_labels("exports.mail_headers").get(label_of(line)), split_label(line)
        if name and found and (name == "to" or name not in headers):
            headers[name], end = f"{headers.get(name, '')}, {found[1]}".strip(", "), at + 1
        elif "from" in headers and line.strip() and "@" not in line:
            break
    if "date" in headers:
        headers["date"] = headers["date"].replace(" at ", " ")
    return (headers, "\n".join(lines[end:])) if "from" in headers else None
