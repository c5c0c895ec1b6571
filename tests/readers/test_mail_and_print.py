from email import policy
from email.message import EmailMessage
from textwrap import wrap

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from file_formats import OF_ONE_ARTICLE, TEXTS, TITLES, saved, web_page

from newsloom.errors import InputError
from newsloom.models import Article
from newsloom.readers import limits, read_document


def mail(text, html=None, **headers):
    message = EmailMessage()
    given = {"From": "Daily Brief <brief@news.example>", "To": "Jane Doe <jane.doe@corp.example>"}
    given |= {"Subject": TITLES[0], "Date": "Tue, 04 Mar 2025 09:15:00 +0100"}
    given |= {"List-Unsubscribe": "<https://news.example/u?t=SECRET>"}
    for name, value in (given | headers).items():
        message[name] = value
    message.set_content(text)
    if html:
        message.add_alternative(html, subtype="html")
    return message


def assert_newsletter(rows):
    assert rows == [Article(TEXTS[0], TITLES[0], "2025-03-04T09:15:00+01:00", "Daily Brief")]


def test_a_newsletter_keeps_nothing_of_its_recipient(read):
    text = f"Hi Jane,\n\n{TEXTS[0]} <https://news.example/c?u=SECRET>\n\n"
    text += "This was sent to jane.doe@corp.example.\n\nUnsubscribe: https://news.example/u/SECRET"
    assert_newsletter(read("a.eml", mail(text, Subject=f"Jane, {TITLES[0]}").as_bytes()))


def test_the_html_part_is_read_when_the_plain_one_is_a_stub(read):
    html = f'<div style="display: none">Teaser</div><p>{TEXTS[0]}</p><a href="/u">Unsubscribe</a>'
    assert_newsletter(read("letter", mail("See the web.", html).as_bytes()))


def test_a_forwarded_newsletter_is_its_senders_and_not_the_forwarders(read):
    headers = {"From": "Jane Doe <jane.doe@corp.example>", "To": "desk@corp.example"}
    headers |= {"Subject": f"Fwd: {TITLES[0]}", "Date": "Fri, 07 Mar 2025 10:00:00 +0000"}
    attached = mail("See this.", **headers)
    attached.add_attachment(mail(TEXTS[0]))
    quoted = "From: Daily Brief <brief@news.example>\nDate: 4 Mar 2025 09:15 +0100\n"
    quoted += f"Subject: {TITLES[0]}\nTo: <jane.doe@corp.example>\n\n{TEXTS[0]}"
    assert_newsletter(read("a.eml", attached.as_bytes()))
    assert_newsletter(read("b.eml", mail(f"See this.\n\n{quoted}", **headers).as_bytes()))


def test_a_mail_passed_on_twice_is_its_first_senders(read):
    inner = "From: Daily Brief <brief@news.example>\nSent: 4 Mar 2025 09:15 +0100\n"
    inner += f"To: Bo Tan <bo@corp.example>\nSubject: {TITLES[0]}\n\n{TEXTS[0]}"
    outer = "From: Bo Tan <bo@corp.example>\nSent: 5 Mar 2025 08:00 +0100\n"
    outer += f"To: kim@corp.example\nSubject: FW: {TITLES[0]}\n\nOne for you.\n\n{inner}"
    headers = {"From": "kim@corp.example", "Subject": f"RE: FW: {TITLES[0]}"}
    assert_newsletter(read("a.eml", mail(f"Thanks.\n\n{outer}", **headers).as_bytes()))


def test_a_reply_keeps_neither_quotation_marks_nor_who_wrote(read):
    text = f"Agreed.\n\nOn 3 March, Kim Lee <kim@corp.example> wrote:\n> {TEXTS[0]}\n> Date: Friday"
    (row,) = read("a.eml", mail(text, Subject=f"Re: {TITLES[0]}").as_bytes())
    assert (row.title, row.text) == (TITLES[0], f"Agreed.\n\n{TEXTS[0]}\nDate: Friday")


@pytest.mark.parametrize("greeting", ["小芳，你好：", "尊敬的王女士：", "Dear Ms. Wang,"])
def test_a_greeting_by_part_of_the_name_is_left_out(read, greeting):
    letter = mail(f"{greeting}\n\n王家村的桥通车了。", To="王小芳 <wxf@corp.example>")
    assert read("a.eml", letter.as_bytes())[0].text == "王家村的桥通车了。"


def test_a_cover_note_and_an_alert_are_skipped_as_what_they_are(read):
    note = mail("Please find the clipping attached.")
    note.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="a.pdf")
    assert "attachment" in read("a.eml", note.as_bytes())[0].reason
    listed = "".join(f"{title}\nIt began ...\n<https://a.example/1>\n\n" for title in TITLES)
    assert "2 teasers" in read("b.eml", mail(listed).as_bytes())[0].reason


def test_padded_lines_do_not_leave_a_mail_encoded(read):
    padded = mail("Müller won. " * 20).as_bytes(policy=policy.default.clone(cte_type="7bit"))
    assert read("a.eml", padded.replace(b"\n", b"  \n"))[0].text == ("Müller won. " * 20).strip()


def test_old_chinese_mail_with_raw_headers_is_decoded(read):
    letter = "From: 海港日报 <a@b.example>\nTo: c@d.example\nSubject: 王喆当选\n"
    letter += "Content-Type: text/plain; charset=gb2312\n\n王喆周一当选市长。"
    assert read("a.eml", letter.encode("gbk")) == [
        Article("王喆周一当选市长。", "王喆当选", source="海港日报")
    ]


def test_one_bad_letter_in_an_mbox_costs_only_itself(read, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 2000)
    letters = [mail(""), mail(TEXTS[0] * 9), mail(f"{TEXTS[1]}\n\n>From now on it is open.")]
    envelope = b"From brief@news.example Tue Mar  4 09:00:00 2025\n"
    empty, large, good = read("Inbox", b"".join(envelope + each.as_bytes() for each in letters))
    assert ("without text" in empty.reason, "over the limit" in large.reason) == (True, True)
    assert good.text == f"{TEXTS[1]}\n\nFrom now on it is open."


def test_a_page_saved_as_one_file_is_a_page_and_not_a_mail(read):
    head = "From: <Saved by Blink>\nSnapshot-Content-Location: https://a.example/1\n"
    head += "MIME-Version: 1.0\nContent-Type: text/html\nContent-Location: https://a.example/1\n\n"
    (row,) = read("a.mhtml", head.encode() + web_page({"title": TITLES[0], "text": TEXTS[0]}))
    assert (row.title, row.url) == (TITLES[0], "https://a.example/1")


def pdf(*pages):
    objects = ["<</Type/Catalog/Pages 2 0 R>>", ""]
    for drawn in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>>",
            f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
        ]
    kids = " ".join(f"{number} 0 R" for number in range(3, len(objects), 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF\n".encode()


def drawn(top, lines, size=10):
    return f"BT /F {size} Tf 12 TL 72 {top} Td {''.join(f'({x}) Tj T* ' for x in lines)}ET "


def test_a_pdf_gives_paragraphs_across_pages_without_its_running_heads(read):
    first, second = (wrap(text, 70) for text in TEXTS)
    margins = [drawn(770, ["Courier archive"]) + drawn(30, [f"Page {n} of 2"]) for n in (1, 2)]
    opening = drawn(700, [TITLES[0]], 16) + drawn(670, ["March 4, 2025"]) + drawn(640, first)
    (row,) = read(
        "a.pdf",
        pdf(margins[0] + opening + drawn(560, second[:2]), margins[1] + drawn(700, second[2:])),
    )
    assert (row.title, row.date) == (TITLES[0], "2025-03-04")
    assert row.text.split("\n\n")[1:] == list(TEXTS)


def test_a_hyphen_at_the_end_of_a_line_stays_unless_words_are_being_divided(read):
    filler = wrap(TEXTS[0] * 6, 70)
    own = [
        *filler,
        "The crew of the boat, all of whom live in town, said that the long-",
        "running row is over.",
    ]
    assert "long-running row" in read("a.pdf", pdf(drawn(700, own)))[0].text
    divided = [
        "The crew of the boat said that the har-",
        "bour was shut by a Franco-",
        "German firm.",
    ]
    assert "harbour was shut by a Franco-German" in read("b.pdf", pdf(drawn(700, divided)))[0].text


def test_chinese_letters_are_read_where_they_stand_and_not_as_they_are_drawn(read):
    # A word processor draws the quotation marks last, and leaves a gap around digits.
    places = {"称": 72, "桥": 84, "在": 90, "4": 98.5, "月": 107, "“": 78, "”": 113}
    codes = dict(zip(places, "abcdefg", strict=True))
    shown = "".join(
        f"{x - 72} 0 Td ({codes[each]}) Tj {72 - x} 0 Td " for each, x in places.items()
    )
    pairs = "".join(f"<{ord(code):x}> <{ord(letter):04x}> " for letter, code in codes.items())
    table = f"begincmap 7 beginbfchar {pairs}endbfchar endcmap"
    mapping = f"9 0 obj\n<</Length {len(table)}>>\nstream\n{table}\nendstream\nendobj\ntrailer"
    data = pdf(f"BT /F 10 Tf 72 700 Td {shown}ET").replace(b"trailer", mapping.encode())
    assert (
        read("a.pdf", data.replace(b"/Courier", b"/Courier/ToUnicode 9 0 R"))[0].text
        == "称“桥在4月”"
    )


def test_a_scanned_pdf_is_refused_as_one(read):
    picture = "q 600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "
    with pytest.raises(InputError, match="a scanned PDF with no text layer"):
        read("a.pdf", pdf(picture + drawn(30, ["Scanned by Office"])))


def test_a_pdf_of_too_many_pages_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "PDF_PAGES", 1)
    with pytest.raises(InputError, match="limit of 1 pages"):
        read("a.pdf", pdf(drawn(700, ["One."]), drawn(700, ["Two."])))


def test_rtf_is_decoded_by_its_code_page(read):
    lines = (
        "".join(f"\\'{byte:02x}" for byte in line.encode("gbk"))
        for line in ("大桥封闭", "桥已封闭。")
    )
    assert read("a.doc", "{\\rtf1\\ansi\\ansicpg936 " + "\\par ".join(lines) + "}") == [
        Article("桥已封闭。", "大桥封闭")
    ]


def test_a_word_text_box_is_read_once(read):
    box = f"<w:txbxContent><w:p><w:r><w:t>{TEXTS[0]}</w:t></w:r></w:p></w:txbxContent>"
    document = docx.Document()
    document.add_paragraph(TITLES[0])._p.append(
        parse_xml(
            f'<w:r {nsdecls("w")} xmlns:mc="urn:mc"><mc:AlternateContent><mc:Choice>{box}'
            f"</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
        )
    )
    assert read("a.docx", saved(document.save)) == [Article(TEXTS[0], TITLES[0])]


@pytest.mark.parametrize("name", OF_ONE_ARTICLE)
def test_a_draft_of_any_kind_gives_its_headline_and_text(tmp_path, name):
    (tmp_path / name).write_bytes(OF_ONE_ARTICLE[name]())
    assert read_document(tmp_path / name).lstrip("# ").split() == f"{TITLES[0]} {TEXTS[0]}".split()
