"""Build the checker's table of related English and Chinese words.

    python training/build_thesaurus.py DATA WORDNET CEDICT

DATA gives word frequencies only. WORDNET is the `dict` folder of WordNet 3.0 (Debian's
wordnet-base) and CEDICT is the gzipped CC-CEDICT file. The commonest words also get one bit for
each dimension of a multilingual sentence encoder, so that any two can be compared by counting.
"""

import argparse
import gzip
import lzma
import re
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import numpy as np
import orjson

from newsloom.text.language import has_han
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import stem, words

OUTPUT = Path(__file__).parents[1] / "src/newsloom/text/meaning/thesaurus.npz"
CORPORA = {
    "streams/reuters": 3000,
    "streams/allsides": 1400,
    "streams/gva": 1000,
    "summaries/multi_news_train": 5000,
    "streams/dtels": 8820,
    "streams/xinwenlianbo": 4000,
    "streams/eventmonitor": 700,
}
ENCODED = {"en": 14_000, "zh": 17_000}
KEPT = {"en": 26_000, "zh": 45_000}
# Link strengths in hundredths. A negative one marks an opposite.
SAME, DERIVED, GLOSS, SYNONYM, LOOSE_GLOSS, BROADER, FAR, OPPOSITE = 100, 85, 86, 76, 70, 66, 56, -1
PERSON_FILE = "18"
PARTS = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
SENSES = 3


def count_words(data):
    counts = Counter()
    for name, rows in CORPORA.items():
        with lzma.open(data / f"{name}.jsonl.xz") as lines:
            for row in map(orjson.loads, islice(lines, rows)):
                for document in row.get("documents", [row]):
                    counts.update(
                        set(words(f"{document['title'] or ''} {document['text'][:3000]}"))
                    )
    return counts


def read_synsets(folder):
    synsets = {}
    for part in set(PARTS.values()):
        for line in (folder / f"data.{part}").read_text().splitlines():
            if line.startswith(" "):
                continue
            fields = line.split(" | ")[0].split()
            size = int(fields[3], 16)
            members = [word.split("(")[0] for word in fields[4 : 4 + 2 * size : 2]]
            first = 5 + 2 * size
            pointers = [
                (fields[i], (PARTS[fields[i + 2]], fields[i + 1]), bytes.fromhex(fields[i + 3]))
                for i in range(first, first + 4 * int(fields[first - 1]), 4)
            ]
            synsets[part, fields[0]] = (fields[1], members, pointers)
    return synsets


def read_senses(folder):
    """Each lemma's commonest senses, for each part of speech."""
    senses = defaultdict(list)
    for part in sorted(set(PARTS.values())):
        for line in (folder / f"index.{part}").read_text().splitlines():
            if not line.startswith(" "):
                fields = line.split()
                offsets = fields[-int(fields[2]) :][: SENSES + (part == "verb")]
                senses[fields[0]] += [(rank, (part, at)) for rank, at in enumerate(offsets)]
    return senses


def sense_links(lemma, rank, sense, synsets):
    file, members, pointers = synsets[sense]
    for word in members:
        yield word, SYNONYM if rank < 2 else BROADER
    if file == PERSON_FILE and rank == 0 and lemma in members:
        yield "person", FAR
    for symbol, target, (source, place) in pointers:
        _, others, further = synsets[target]
        if source and members[source - 1].lower() == lemma and symbol in "+\\!":
            yield others[place - 1], OPPOSITE if symbol == "!" else DERIVED
        elif symbol in ("@", "&", "$", ">") and rank < 2:
            yield from ((word, BROADER) for word in others[:2])
            if rank == 0 and sense[0] == "noun":
                yield from ((synsets[up][1][0], FAR) for mark, up, _ in further if mark == "@")


def english_links(folder):
    synsets, links = read_synsets(folder), defaultdict(dict)
    for lemma, senses in read_senses(folder).items():
        mine = links[stem(lemma)]
        for rank, sense in senses:
            for word, strength in sense_links(lemma, rank, sense, synsets):
                other = stem(word.lower())
                if mine.get(other) != OPPOSITE:
                    mine[other] = strength if strength < 0 else max(strength, mine.get(other, 0))
    for part in ("verb", "noun"):
        for line in (folder / f"{part}.exc").read_text().splitlines():
            form, lemma = map(stem, line.split()[:2])
            if form != lemma:
                links[form] = {**links[lemma], **links[form], lemma: SAME}
    return links


def read_cedict(path):
    """Each Chinese word's English glosses, and each character's reading in names."""
    links, readings = defaultdict(dict), defaultdict(Counter)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        entries = [re.match(r"\S+ (\S+) \[(.*?)\] /(.*)/", line) for line in lines]
    for word, pinyin, glosses in (entry.groups() for entry in entries if entry):
        for char, syllable in zip(word, pinyin.split(), strict=False):
            readings[char][re.sub(r"[^a-z]", "", syllable.lower())] += 1
        for gloss in re.split("[/;]", re.sub(r"\(.*?\)", "", glosses))[:8]:
            gloss = gloss.split(",")[0]
            if re.search(r"CL:|variant|surname|abbr|see |\[", gloss):
                continue
            kept = [w for w in words(gloss) if w not in STOPWORDS and w not in ("sb", "sth")]
            for english in map(stem, kept if len(kept) <= 3 else ()):
                strength = GLOSS if len(kept) == 1 else LOOSE_GLOSS
                links[word][english] = max(strength, links[word].get(english, 0))
    return links, {char: seen.most_common(1)[0][0] for char, seen in readings.items()}


def sign_codes(spellings, chinese):
    import torch
    from teachers import load_encoder

    tokenizer, model = load_encoder()
    tokens = tokenizer(spellings)["input_ids"]
    vectors = np.zeros((len(tokens), model.config.hidden_size), np.float32)
    for length in set(map(len, tokens)):
        rows = [row for row, ids in enumerate(tokens) if len(ids) == length]
        for start in range(0, len(rows), 256):
            batch = rows[start : start + 256]
            with torch.inference_mode():
                states = model(torch.tensor([tokens[row] for row in batch])).last_hidden_state
            vectors[batch] = states.mean(1).numpy()
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    for language in (chinese, ~chinese):
        vectors[language] -= vectors[language].mean(0)
    # Half whitening stops a few directions, shared by all rare words, from deciding every bit.
    _, spread, axes = np.linalg.svd(vectors, full_matrices=False)
    whitened = vectors @ axes.T / np.sqrt(spread + spread.mean() / 10) @ axes
    return np.packbits(whitened > 0, axis=1)


def choose_words(counts, links):
    """Keys, those with codes first; how many have codes; each one's spelling and frequency."""
    spellings, totals = {}, Counter()
    for word, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        if word.isalpha() and (word.isascii() or has_han(word)):
            spellings.setdefault(stem(word), word)
            totals[stem(word)] += count
    encoded, plain = [], []
    for lang in ENCODED:
        ranked = [
            key
            for key, count in totals.most_common()
            if has_han(key) == (lang == "zh") and (links.get(key) or count >= 25)
        ]
        encoded += ranked[: ENCODED[lang]]
        plain += [key for key in ranked[ENCODED[lang] : KEPT[lang]] if links.get(key)]
    return encoded + plain, len(encoded), spellings, totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "wordnet", "cedict"):
        parser.add_argument(name, type=Path)
    paths = parser.parse_args()
    glosses, readings = read_cedict(paths.cedict)
    links = {**english_links(paths.wordnet), **glosses}
    counts = count_words(paths.data)
    keys, encoded, spellings, totals = choose_words(counts, links)
    rows = {key: row for row, key in enumerate(keys)}
    kept = [
        sorted((rows[to], n) for to, n in links.get(key, {}).items() if to in rows and to != key)
        for key in keys
    ]
    chinese = np.array([has_han(key) for key in keys])
    frequency = np.array([totals[key] for key in keys], float)
    rarity = np.log(np.where(chinese, counts["的"], counts["the"]) / frequency).clip(0, 12)
    common = {char for word in counts for char in word}
    OUTPUT.parent.mkdir(exist_ok=True)
    np.savez_compressed(
        OUTPUT,
        keys=np.frombuffer(" ".join(keys).encode(), np.uint8),
        rarity=(rarity * 10).astype(np.uint8),
        counts=np.array([len(row) for row in kept], np.uint16),
        targets=np.array([to for row in kept for to, _ in row], np.uint32),
        strengths=np.array([n for row in kept for _, n in row], np.int8),
        codes=sign_codes([spellings[key] for key in keys[:encoded]], chinese[:encoded]),
        readings=np.frombuffer(
            " ".join(c + r for c, r in readings.items() if c in common and has_han(c)).encode(),
            np.uint8,
        ),
    )
    print(f"{len(keys)} words, {sum(map(len, kept))} links, {OUTPUT.stat().st_size} bytes")


if __name__ == "__main__":
    main()
