"""Write the current format's archive, once. Run it with `tests` on PYTHONPATH."""

import lzma
import tempfile
from pathlib import Path

from news import MILL, SAMPLE

import newsloom as nl
from newsloom.store.formats import format_version

with tempfile.TemporaryDirectory() as folder:
    with nl.Archive(path := Path(folder, "news.db")) as archive:
        archive.add(SAMPLE)
        row = {"title": "Mill to close", "url": "https://bugle.example/mill", "date": "2025-09-20"}
        archive.add(row | {"text": MILL})
        archive.add(row | {"text": f"Updated. {MILL}"})
        archive.add({"title": "A row to remove"})
        archive.remove("a77")
        archive.merge("e3", "e4")
        archive.rename("s2", "A title of my own")
        archive.watch("ferry", query="ferry")
        archive.digest(new=True)
    with lzma.open(Path(__file__).with_name(f"{format_version()}.db.xz"), "xb") as stored:
        stored.write(path.read_bytes())
