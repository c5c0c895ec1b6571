import csv
import email.policy
import io
import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from news import MILL, QUAKE, SAMPLE
from rich.cells import cell_len

from newsloom import Archive
from newsloom.render.data import to_json
from newsloom.render.wrapping import line_starts

HOSTILE = "=cmd() [bold]x[/] <script>alert(1)</script> \x1b[2J *mill*"


def test_demo_prints_a_digest_and_writes_a_report_and_nothing_else(cli):
    outcome = cli("demo")
    assert outcome.code == 0
    assert "Marigold" in outcome.out
    assert [path.name for path in Path().iterdir()] == ["newsloom-demo.html"]


def test_an_export_reads_back_whole(cli, sample_db):
    exported = cli("articles", "--format", "jsonl").out
    Path("out.jsonl").write_text(exported, "utf-8")
    assert cli("add", "out.jsonl", "--db", "again.db").code == 0
    assert cli("articles", "--format", "jsonl", "--db", "again.db").out == exported


@pytest.mark.parametrize("command", ["articles", "events", "storylines"])
def test_every_format_of_a_list_has_the_same_rows(cli, sample_db, command):
    ids = [row["id"] for row in json.loads(cli(command, "--format", "json").out)]
    table = csv.DictReader(io.StringIO(cli(command, "--format", "csv").out.removeprefix("\ufeff")))
    assert [row["id"] for row in table] == ids
    assert cli(command, "--format", "md").out.count("\n") == len(ids) + 2
    assert len(cli(command, "--limit", "3").out.splitlines()) == 4


@pytest.mark.parametrize("command", [["digest"], ["summarize", "s2"], ["timeline", "s2"]])
@pytest.mark.parametrize("form", ["text", "md", "html", "json"])
def test_results_name_their_sources(cli, sample_db, command, form):
    outcome = cli(*command, "--format", form)
    assert outcome.code == 0
    assert "Meridian Wire" in outcome.out


def test_a_digest_as_mail_has_a_subject_plain_text_and_bare_html_with_links(cli):
    with Archive() as archive:
        archive.add({"title": HOSTILE, "text": MILL, "url": "https://example.com/mill"})
    mail = email.message_from_string(cli("digest", "-f", "eml").out, policy=email.policy.default)
    assert mail["Subject"] == "Digest"
    plain = mail.get_body("plain").get_content()
    assert plain.splitlines() == cli("digest", "-f", "md").out.splitlines()
    page = mail.get_body("html").get_content()
    assert '<a href="https://example.com/mill">' in page
    assert "<script" not in page


@pytest.mark.parametrize("form", ["text", "md", "html"])
def test_a_digest_is_worded_in_the_language_of_its_news(cli, sample_db, form):
    command = ("digest", "--lang", "zh", "--limit", "2", "--format", form)
    chinese, english = cli(*command).out, cli(*command, "--interface", "en").out
    wordings = {"Digest": "简报", "Also in the news": "其他新闻", " articles": "篇报道"}
    for wording, translation in wordings.items():
        assert wording in english
        assert translation in chinese
        assert wording not in chinese.partition("</style>")[2 if form == "html" else 0]


def test_a_timeline_of_a_search_is_the_archives_own(cli, sample):
    sample.add({"title": "Marigold wreck is raised", "text": "The Marigold ferry was raised."})
    written = json.loads(cli("timeline", "--query", "ferry", "--since", "2w", "-f", "json").out)
    references = {reference["article"] for reference in written.pop("references")}
    expected = sample.timeline(query="ferry", since="2w")
    assert written == json.loads(to_json(expected))
    cited = (one for entry in expected.entries for one in entry.sentences)
    assert references == {each.article for one in cited for each in one.citations} != set()


def test_add_can_put_back_lost_punctuation(cli):
    bare = "台风今天凌晨在福建沿海登陆当地政府表示目前已转移群众3200人暂无人员伤亡报告"
    Path("bare.txt").write_text(bare, "utf-8")
    assert cli("add", "bare.txt", "--punctuate").code == 0
    stored = json.loads(cli("articles", "--format", "jsonl").out)["text"]
    assert stored != bare == "".join(filter(str.isalnum, stored))


def test_show_follows_a_merge(cli, sample_db):
    assert cli("merge", "e1", "e2").code == 0
    shown = json.loads(cli("show", "e2", "--format", "json").out)
    assert shown["id"] == "e1"
    assert sum(1 + len(member["reprints"]) for member in shown["members"]) == shown["articles"]


def test_loose_files_need_no_archive(cli):
    Path("mill.txt").write_text(MILL)
    summary = json.loads(cli("summarize", "mill.txt", "--words", "25", "--format", "json").out)
    assert summary["sentences"][0]["citations"][0]["article"] == 0
    assert not Path("news.db").exists()


def test_a_bad_batch_row_does_not_stop_the_run(cli):
    rows = [{"id": 1, "documents": QUAKE}, {"id": 2}, {"id": 3, "documents": [{"text": MILL}]}]
    Path("in.jsonl").write_text("\n".join([*map(json.dumps, rows), "{oops"]))
    answers = map(json.loads, cli("summarize", "--batch", "in.jsonl").out.splitlines())
    assert [(a["id"], "error" in a) for a in answers] == [(1, 0), (2, 1), (3, 0), (None, 1)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "e999"], "e999"),
        (["summarize", "missing.txt"], "missing.txt"),
        (["summarize", "s1", "--method", "magic"], "magic"),
        (["events", "--since", "soon"], "soon"),
        (["events", "--format", "pdf"], "pdf"),
        (["digest", "--db", "absent.db"], "absent.db"),
        (["digest", "--db", SAMPLE], "not a Newsloom archive"),
        (["timeline"], "--query"),
        (["nonsense"], "nonsense"),
        (["digets"], "Did you mean 'digest'"),
        (["eval", "nonsense"], "nonsense"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, sample_db, arguments, cause):
    outcome = cli(*arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


def test_text_stays_text(cli):
    with Archive() as archive:
        archive.add({"title": HOSTILE, "text": MILL, "url": "javascript:alert(1)"})
    shown = cli("show", "a1").out
    assert "[bold]x[/]" in shown
    assert "\x1b" not in shown + cli("digest").out + cli("storylines").out
    assert ",'=cmd()" in cli("articles", "--format", "csv").out
    for form in ("md", "html"):
        page = cli("digest", "--format", form).out
        assert "<script>alert" not in page
        assert "javascript:" not in page


def test_chinese_lines_are_filled_and_never_open_with_a_stop():
    text = "GDP 台风登陆，“大桥封闭。”" * 12
    edges = [0, *line_starts(text, 30), len(text)]
    lines = [text[start:end] for start, end in pairwise(edges)]
    assert all(24 <= cell_len(line.rstrip()) <= 30 for line in lines[:-1])
    assert not any(line[0] in "，。”" for line in lines)


def modules_loaded_by(arguments, folder):
    script = (
        "import sys; from newsloom.cli.app import run;"
        "assert run(sys.argv[1:]) == 0; print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", script, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return set(done.stderr.split())


@pytest.mark.parametrize(
    ("arguments", "heavy"), [(["storylines"], "numpy"), (["show", "e4"], "numba")]
)
def test_quick_commands_leave_heavy_libraries_alone(sample_db, arguments, heavy):
    assert heavy not in modules_loaded_by(arguments, sample_db.parent)


def test_help_imports_no_command_and_no_heavy_library(tmp_path):
    ours = {f"newsloom.{name}" for name in ("cli.commands", "archive", "readers", "render", "text")}
    libraries = {"numpy", "rich", "markdown_it", "pydantic"}
    assert modules_loaded_by(["--help"], tmp_path) & (ours | libraries) == set()


def test_help_leads_to_each_commands_options(cli):
    assert "Correct and keep it:\n  merge " in cli().out
    assert "Usage: newsloom digest" in cli("digest", "-h").out
    assert "--max-tokens" in cli("eval", "summaries", "-h").out
