"""Name an outlet by its publisher or by its site, and always in the same way."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlsplit

from newsloom.text.lexicon import any_of, word_labels, word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold, squeeze

_DOMAIN = lazy_regex(r"(?:[a-z0-9-]+\.)+[a-z]{2,12}", re.IGNORECASE)
_TITLE_PARTS = lazy_regex(r"\s[-–—>»·/]+\s|\s*(?:[|_]|::?\s|：)\s*")
_NEXT_LABEL = lazy_regex(rf"{any_of('chinese_pages.notes')}?[:：]")
_NOT_LETTER = lazy_regex(r"[\W_]+")
_CREDIT = lazy_regex(r"(?<![图圖片料据據])[来來]源\s*[:：]\s*([^\s|，,()（）]{2,24})")
_LONGEST_NAME = 60
# The public suffix list lacks them, but each of their subdomains is a publication of its own.
_BLOG_HOSTS = ("substack.com", "wordpress.com", "medium.com", "beehiiv.com", "tumblr.com")


def site_of(url: str | None) -> str | None:
    """The site that a link is on: `courier.example` for `https://m.courier.example/a`."""
    try:
        host = urlsplit(url or "").hostname
    except ValueError:
        return None
    return _site_of_host(host.rstrip(".")) if host else None


def known_outlet(site: str | None) -> str | None:
    return word_labels("outlets.sites").get(site or "")


def outlet_name(site: str | None, *, titles: Iterable[str | None] = ()) -> str | None:
    """A well-known site's name; else the part of a title that spells the site; else the site."""
    if not site:
        return None
    parts = (part for title in titles for part in title_parts(title or ""))
    return known_outlet(site) or next((part for part in parts if spells(part, site)), site)


def printed_credit(line: str) -> str | None:
    """The outlet that a Chinese byline names as the source, and not as that of a picture."""
    found = _CREDIT.search(line)
    name = _NEXT_LABEL.split(found[1])[0] if found else ""
    return name if len(name) > 1 and is_own_name(name) else None


def is_own_name(name: str) -> bool:
    """False for what any site may call itself, such as "this site" or "official site"."""
    return fold(name) not in word_set("outlets.unnamed") and not name.isdigit()


def title_parts(title: str) -> list[str]:
    """Of a feed's or a page's title, such as "World | Harbour Ledger"."""
    return [part for each in _TITLE_PARTS.split(title) if (part := squeeze(each))]


def respellings(names: Iterable[str], sites: Mapping[str, str | None]) -> dict[str, str]:
    """For each of an outlet's later names, its first. `sites` has the site of some of the names."""
    first: dict[str, str] = {}
    found = {}
    for name in dict.fromkeys(names):
        site = name.lower().removeprefix("www.") if is_domain(name) else sites.get(name)
        own = site if site and (is_domain(name) or spells(name, site)) else None
        letters = _NOT_LETTER.sub("", fold(name).removeprefix("the "))
        # Two names are one outlet's by their site, or if one is written as the other's domain.
        asks = [own, f"name {own.partition('.')[0]}"] if own and is_domain(name) else [own]
        offers = [own, f"domain {own.partition('.')[0]}"] if own and is_domain(name) else [own]
        if not is_domain(name):
            asks += [f"name {letters}", f"domain {letters}"]
            offers.append(f"name {letters}")
        earlier = next((first[key] for key in asks if key in first), name)
        first |= {key: earlier for key in offers if key and key not in first}
        if earlier != name:
            found[name] = earlier
    return found


def spells(name: str, site: str) -> bool:
    """Whether a name is that of a site, as "The Harbour Ledger" is of `harbourledger.example`."""
    if not name or len(name) > _LONGEST_NAME or is_domain(name):
        return False
    words = _NOT_LETTER.sub(" ", fold(name)).split()
    label = site.partition(".")[0].replace("-", "")
    bare = words[1:] if words[:1] == ["the"] else words
    # From any word to the last: a section's name after the outlet's would be no part of it.
    endings = {"".join(words[start:]) for start in range(len(words))} if len(bare) < 4 else set()
    initials = "".join(word[0] for word in bare) if len(bare) > 2 else None
    if len(bare) == 2 and bare[1] in word_set("outlets.press_words"):
        endings.add(bare[0])
    return label in {*endings, "".join(words), "".join(bare), "the" + "".join(bare), initials}


def is_domain(text: str) -> bool:
    return bool(_DOMAIN.fullmatch(text)) and _suffixes().publicsuffix(text, False) is not None


def reads_as_outlet(name: str) -> bool:
    """Whether a name alone shows that it is an outlet's, and not a person's or a section's."""
    folded, press_words = fold(name.strip()), word_set("outlets.press_words")
    if folded in _known_names() or is_domain(folded):
        return True
    if folded in press_words:
        return False
    if name.isascii() and name.isalpha() and name.isupper():
        return 2 < len(name) < 6 and name.lower() not in word_set("iso_codes.three_letters")
    words = _NOT_LETTER.split(folded)
    suffixes = tuple(word for word in press_words if len(word) > 4 or not word.isascii())
    return folded.endswith(suffixes) or (len(words) > 1 and not press_words.isdisjoint(words))


@lru_cache(maxsize=4096)
def _site_of_host(host: str) -> str:
    if not host.rpartition(".")[2].isalpha():  # An IP address.
        return host
    labels = host.removeprefix("www.").split(".")
    endings = (".".join(labels[start:]) for start in range(len(labels)))
    if known := next(filter(known_outlet, endings), None):
        return known
    site: str = _suffixes().privatesuffix(host) or host
    return ".".join(labels[-3:]) if site in _BLOG_HOSTS else site


@cache
def _suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


@cache
def _known_names() -> frozenset[str]:
    names = {fold(name) for name in word_labels("outlets.sites").values()}
    return frozenset(names | {name.removeprefix("the ") for name in names})
