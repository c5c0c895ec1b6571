"""Work out which column holds which field, from names in English and both Chinese scripts."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from newsloom.readers.options import FIELDS
from newsloom.text.tokens import fold

# Best first, and spelled as `plain_name` leaves them, which covers Traditional characters.
_ALIASES = {
    "title": """title headline articletitle newstitle webtitle heading headlinemain titlepage
        titlerss headlines 标题 新闻标题 文章标题 主标题 题目 题名 篇名""",
    "text": """text fulltext maintext articletext plaintext bodytext body articlebody fullcontent
        content articlecontent newscontent newstext contenttext contents article rawtext story
        正文 微博正文 新闻正文 文章正文 正文内容 全文 内文 内容 新闻内容 文章内容 微博内容 文本
        openingtext description shortdescription summary abstract leadparagraph lead snippet
        excerpt hitsentence 摘要 简介 内容摘要 导语 描述""",
    "date": """datetimepub publishedat published publisheddate publishdate datepublish datepublished
        publicationdate publishingdate pubdate webpublicationdate publishtime publishedtime pubtime
        publishedon publicationtime articledate newsdate 发布时间 发布日期 发表时间 发表日期
        发稿时间 出版日期 刊登日期 报道时间 报道日期 新闻时间 新闻日期 datetime date 日期
        日期时间 timestamp createdat created posted ptime ctime seendate
        alternatedateformat time 时间""",
    "time": "time 时间 publishtime publishedtime publicationtime 发布时间",
    "source": """sourcename source outlet publication publisher medianame newspaper newssource media
        sitename sourcetitle 来源 新闻来源 文章来源 媒体 媒体名称 来源媒体 报纸 平台 网站
        sourcedomain domain hostname site 用户昵称""",
    "url": """url link articleurl weburl docurl permalink newsurl articlelink canonicalurl sourceurl
        href 链接 网址 原文链接 新闻链接 文章链接 原文地址 连结 原文连结 头条文章url""",
    "lang": "lang language languagecode 语言 语种",
    "id": """externalid id articleid documentid docid newsid guid uuid uri uniquekey 编号 文章编号
        新闻编号""",
    "fetched": """datedownload fetched fetchedat crawltime crawldate crawledat scrapedat indexeddate
        抓取时间 爬取时间 采集时间""",
}
_RANKS = {
    field: {alias: rank for rank, alias in enumerate(aliases.split())}
    for field, aliases in _ALIASES.items()
}
# Where a tool gives a common name its own meaning: the columns that mark it, and that meaning.
_DIALECTS = {
    frozenset({"hostname", "source", "rawtext"}): {"url": "source"},  # trafilatura
    frozenset({"hostname", "source", "fingerprint"}): {"url": "source"},
    frozenset({"uniquekey", "authorname"}): {"source": "authorname"},  # Juhe headline API
}
_ARCHIVE_MARKS = frozenset({"external_id", "event", "storyline", "copy_of"})
_ARCHIVE_OWN = frozenset({"id", "revision", "event", "storyline", "copy_of"})
_ARCHIVE_FIELDS = {name: name for name in ("title", "text", "date", "source", "url", "lang")}
_NOT_NAME = re.compile(r"(?<=\w)\s*[(\[].*[)\]]|[\W_]+")


@dataclass(frozen=True, slots=True)
class ColumnMap:
    fields: Mapping[str, tuple[str, ...]]
    """For each field, the columns that may hold it, best first."""
    own: frozenset[str] = frozenset()
    """In Newsloom's own exports, the columns that describe the archive and not the article."""

    @property
    def has_words(self) -> bool:
        return bool(self.fields["title"] or self.fields["text"])


@lru_cache(maxsize=4096)
def plain_name(column: str) -> str:
    """Without case, spacing, punctuation or a remark in brackets: `Date (UTC)` is `date`."""
    return _NOT_NAME.sub("", fold(column[:100])).replace("佈", "布")


def map_columns(columns: Iterable[str], chosen: Mapping[str, str]) -> ColumnMap:
    """`chosen` holds the user's choices, which come before every alias."""
    plain = {column: plain_name(column) for column in columns}
    own: frozenset[str] = frozenset()
    if plain.keys() >= _ARCHIVE_MARKS:
        own, chosen = _ARCHIVE_OWN, {**_ARCHIVE_FIELDS, "id": "external_id", **chosen}
        chosen = {"time": "", "fetched": "", **chosen}
    for marks, meanings in _DIALECTS.items():
        if marks <= set(plain.values()):
            chosen = {**meanings, **chosen}
    fields = {field: find_column(name, plain) for field, name in chosen.items()}
    taken = {column for found in fields.values() for column in found}
    for field in FIELDS:
        if field not in fields:
            ranks = _RANKS[field]
            found = [name for name in plain if plain[name] in ranks and name not in taken]
            fields[field] = tuple(sorted(found, key=lambda name: ranks[plain[name]]))
    return ColumnMap(fields, own)


def find_column(name: str, columns: Iterable[str]) -> tuple[str, ...]:
    """The column of exactly that name, or else the first that is spelled much like it."""
    if not name:
        return ()
    alike = [column for column in columns if plain_name(column) == plain_name(name)]
    return (name,) if name in alike else tuple(alike[:1])


def header_score(cells: Iterable[object], chosen: Mapping[str, str]) -> int:
    """How many fields a row names; 0 unless a title or a text is among them."""
    found = map_columns((cell for cell in cells if isinstance(cell, str)), chosen)
    return len(set().union(*found.fields.values())) if found.has_words else 0


def no_text_column(columns: Iterable[str]) -> str:
    names = [name[:30] for name in columns]
    listed = ", ".join(map(repr, names[:12])) + (", ..." if len(names) > 12 else "")
    return f"no title or text column among {listed}: name one with --column text=NAME"


def distinct_names(headings: Iterable[str]) -> list[str]:
    """One name for each, so that no cell is lost to a blank or repeated heading."""
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = heading or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)
