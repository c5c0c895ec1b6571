import pytest

from newsloom.readers import ReadOptions, read_rows


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Save a file in an empty folder, and read its rows."""
    monkeypatch.chdir(tmp_path)

    def save_and_read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_rows(name, ReadOptions(**options)))

    return save_and_read


@pytest.fixture
def page():
    def html(title, sentence, head=""):
        paragraphs = "".join(f"<p>{sentence} ({number})</p>" for number in range(8))
        return (
            f"<!DOCTYPE html><html><head>{head}<title>{title}</title></head><body>"
            '<nav><a href="/">Home</a><a href="/sport">Sport</a></nav>'
            f"<article><h1>{title}</h1>{paragraphs}</article>"
            "<footer>Copyright 2019 Harbour Times</footer></body></html>"
        )

    return html
