"""The same invented news, written in every format that the manual lists."""

import bz2
import csv
import gzip
import io
import json
import lzma
import tarfile
import zipfile
from email.message import EmailMessage
from textwrap import wrap

import docx
import openpyxl
import pyarrow
import pyarrow.parquet

TITLES = ("Eastmere bridge shut after cracks found", "Cannery to hire 80 for export order")
TEXTS = (
    "Engineers closed the Eastmere bridge on Monday after finding cracks in two of its piers."
    " Repairs will take six weeks, the county said, and buses will be sent along the river road."
    " Shop owners on the east bank fear that trade will fall while the crossing is shut.",
    "The Pollard cannery will hire 80 workers this summer after winning an export order, its"
    " owner said on Friday. A second packing line is due to open in August. The town council has"
    " promised a late bus for the night shift and a new footpath to the quay.",
)
OUTLET, DAY, LONG_DAY = "Eastmere Courier", "2025-03-04", "4 March 2025"
ROWS = [
    {"title": title, "text": text, "date": DAY, "source": OUTLET}
    for title, text in zip(TITLES, TEXTS, strict=True)
]
GRID = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]


def each(template, opening="", closing="", rows=ROWS):
    records = (template.format(n=n, **row) for n, row in enumerate(rows, 1))
    return (opening + "".join(records) + closing).encode()


def saved(save):
    out = io.BytesIO()
    save(out)
    return out.getvalue()


def delimited(delimiter):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(GRID)
    return out.getvalue().encode()


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, grid in sheets.items():
        sheet = book.create_sheet(name)
        for row in grid:
            sheet.append(row)
    return saved(book.save)


def zipped(members):
    def save(out):
        with zipfile.ZipFile(out, "w") as packed:
            for name, content in members.items():
                packed.writestr(name, content)

    return saved(save)


def tarred(out):
    with tarfile.open(fileobj=out, mode="w:gz") as packed:
        member = tarfile.TarInfo("news.csv")
        member.size = len(delimited(","))
        packed.addfile(member, io.BytesIO(delimited(",")))


def open_document():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = (f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in GRID)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="News">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def word(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return saved(document.save)


def web_page(row):
    paragraphs = "".join(f"<p>{part}.</p>" for part in row["text"].rstrip(".").split(". "))
    return (
        f"<!DOCTYPE html><html><head><title>{row['title']}</title></head><body>"
        f"<article><h1>{row['title']}</h1>{paragraphs}</article></body></html>"
    ).encode()


def crawled(number, row):
    reply = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + web_page(row)
    header = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://news.example/{number}\r\n"
        "WARC-Date: 2025-03-05T00:00:00Z\r\nContent-Type: application/http; msgtype=response\r\n"
        f"Content-Length: {len(reply)}\r\n\r\n"
    )
    return gzip.compress(header.encode() + reply + b"\r\n\r\n")


def letter(row):
    message = EmailMessage()
    message["From"], message["To"] = f"{OUTLET} <desk@news.example>", "reader@home.example"
    message["Subject"], message["Date"] = row["title"], "Tue, 04 Mar 2025 09:00:00 +0000"
    message.set_content(row["text"])
    return message.as_bytes()


def pdf():
    lines = "".join(f"({line}) Tj T* " for line in wrap(TEXTS[0], 80))
    drawn = f"BT /F 18 Tf 72 720 Td ({TITLES[0]}) Tj /F 11 Tf 14 TL 0 -40 Td {lines}ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources"
        "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
    ]
    body, places = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        places += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    table = f"xref\n0 5\n0000000000 65535 f \n{places}trailer<</Size 5/Root 1 0 R>>\n"
    return f"{body}{table}startxref\n{len(body)}\n%%EOF\n".encode()


_NEXIS = ["{n} of 2 DOCUMENTS", "{source}", "March 4, 2025 Tuesday", "{title}", "LENGTH: 48 words"]
_NEXIS += ["{text}", "LOAD-DATE: March 6, 2025", "LANGUAGE: ENGLISH"]
_NEXIS_UNI = ["{title}", "{source}", "March 4, 2025 Tuesday", "Body", "{text}", "End of Document"]
_FACTIVA = ["48 words", LONG_DAY, "{source}", "EMCOUR", "English", "(c) 2025 {source}"]
_FACTIVA_CODES = {"HD": "{title}", "PD": LONG_DAY, "SN": "{source}", "LP": "{text}"}
_FACTIVA_ID = "Document EMCOUR0020250304el340000{n}"
_PROQUEST = ["{title}", "Full text: {text}", "Title: {title}", "Publication title: {source}"]
_PROQUEST += ["Publication date: Mar 4, 2025", "ProQuest document ID: 10{n}"]


def tagged(tag, lines):
    return "".join(f"<{tag}>{line}</{tag}>\n" for line in lines)


WITH_COLUMNS = {
    "news.csv": lambda: delimited(","),
    "news.tsv": lambda: delimited("\t"),
    "news.xlsx": lambda: workbook(News=GRID),
    "news.ods": open_document,
    "news.parquet": lambda: saved(
        lambda out: pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), out)
    ),
    "news.jsonl": lambda: "".join(json.dumps(row) + "\n" for row in ROWS).encode(),
    "reply.json": lambda: json.dumps({"status": "ok", "articles": ROWS}).encode(),
    "news.csv.gz": lambda: gzip.compress(delimited(",")),
    "news.csv.bz2": lambda: bz2.compress(delimited(",")),
    "news.csv.xz": lambda: lzma.compress(delimited(",")),
    "news.csv.zst": lambda: pyarrow.compress(delimited(","), "zstd", asbytes=True),
    "news.tar.gz": lambda: saved(tarred),
}
OF_ONE_ARTICLE = {
    "clipping.txt": lambda: f"{TITLES[0]}\n\n{TEXTS[0]}\n".encode(),
    "clipping.md": lambda: f"# {TITLES[0]}\n\n{TEXTS[0]}\n".encode(),
    "clipping.docx": lambda: word([TITLES[0], TEXTS[0]]),
    "clipping.rtf": lambda: rf"{{\rtf1\ansi {TITLES[0]}\par\par {TEXTS[0]}\par}}".encode(),
    "clipping.pdf": pdf,
    "page.html": lambda: web_page(ROWS[0]),
    "letter.eml": lambda: letter(ROWS[0]),
}
OF_RECORDS = {
    "nexis.txt": lambda: each("".join(f"          {line}\n\n" for line in _NEXIS)),
    "nexis.html": lambda: each(tagged("p", _NEXIS), "<html><body>", "</body></html>"),
    "nexis-uni.docx": lambda: word(line.format(**row) for row in ROWS for line in _NEXIS_UNI),
    "factiva-codes.html": lambda: each(
        '<div class="article enArticle"><table>'
        + "".join(
            f'<tr><td class="index"><b>{code}</b>&nbsp;</td><td>{value}</td></tr>'
            for code, value in (_FACTIVA_CODES | {"AN": _FACTIVA_ID}).items()
        )
        + "</table></div>",
        "<html><body>",
        "</body></html>",
    ),
    "factiva.html": lambda: each(
        '<div class="article enArticle"><div id="hd"><span class="enHeadline">{title}</span></div>'
        + tagged("div", _FACTIVA)
        + f'<p class="articleParagraph enarticleParagraph">{{text}}</p><p>{_FACTIVA_ID}</p></div>',
        "<html><head><title>Factiva</title></head><body>",
        "</body></html>",
    ),
    "factiva.rtf": lambda: each(
        "\\par\n".join(["{title}", *_FACTIVA, "{text}", _FACTIVA_ID, "\\page\n"]),
        "{\\rtf1\\ansi\n",
        "}",
    ),
    "factiva.xml": lambda: each(
        "<ppsarticle><article><accessionNo>EMCOUR{n}</accessionNo>"
        "<headline><paragraph>{title}</paragraph></headline>"
        "<publicationDate><date>{date}</date></publicationDate><sourceName>{source}</sourceName>"
        "<leadParagraph><paragraph>{text}</paragraph></leadParagraph></article></ppsarticle>",
        '<?xml version="1.0"?><ppsResponse><ppsArticleResultSet>',
        "</ppsArticleResultSet></ppsResponse>",
    ),
    "proquest.txt": lambda: each("\n\n".join(["_" * 60, *_PROQUEST, ""])),
    "proquest.html": lambda: each(
        f"<div>{tagged('p', _PROQUEST)}</div>", "<html><body>", "</body></html>"
    ),
    "sogou.dat": lambda: each(
        "<doc>\n<url>http://news.example/20250304/n{n}.shtml</url>\n<docno>a{n}</docno>\n"
        "<contenttitle>{title}</contenttitle>\n<content>{text}</content>\n</doc>\n"
    ),
    "rss.xml": lambda: each(
        "<item><title>{title}</title><description>{text}</description></item>",
        f'<?xml version="1.0"?><rss version="2.0"><channel><title>{OUTLET}</title>',
        "</channel></rss>",
    ),
    "feed.atom": lambda: each(
        "<entry><id>urn:news:{n}</id><title>{title}</title><content>{text}</content></entry>",
        f'<feed xmlns="http://www.w3.org/2005/Atom"><title>{OUTLET}</title>',
        "</feed>",
    ),
    "feed.json": lambda: json.dumps(
        {
            "version": "https://jsonfeed.org/version/1.1",
            "title": OUTLET,
            "items": [
                {"id": str(n), "title": row["title"], "content_text": row["text"]}
                for n, row in enumerate(ROWS)
            ],
        }
    ).encode(),
    "crawl.warc.gz": lambda: b"".join(crawled(n, row) for n, row in enumerate(ROWS)),
    "letters.mbox": lambda: b"".join(
        b"From desk@news.example Tue Mar  4 09:00:00 2025\n" + letter(row) + b"\n" for row in ROWS
    ),
    "pages.zip": lambda: zipped({f"{n}.html": web_page(row) for n, row in enumerate(ROWS)}),
}
EVERY_FORMAT = WITH_COLUMNS | OF_ONE_ARTICLE | OF_RECORDS
