"""The manual's examples run, its links lead somewhere, and it covers every command."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer
from news import MILL, SAMPLE

import newsloom as nl
from newsloom.cli.app import app

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
COMMANDS = typer.main.get_command(app)
# Examples with these need a network, a trained model or a corpus, or never end: they are parsed.
NOT_RUN = re.compile(
    r"https?://|--(model|encoder|nli|every|cluster|linker|batch|column)|--method llm"
    r"|^(serve|train|eval|stats|corpus|rouge|follow|unfollow)\b| - |\$|[A-Z]{4}\b"
)


def blocks(page, language):
    return re.findall(rf"^```(?:{language})\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def command_lines(page):
    text = "\n".join(blocks(page, "sh|bash|console")).replace("\\\n", " ")
    lines = re.findall(r"^(?:\$ )?newsloom (.*?)(?: [>|] .*)?$", text, re.M)
    return [shlex.split(line, comments=True) for line in lines]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"\]\(.*?\)|[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def leaves(group, path=()):
    for name in group.commands:
        command = group.get_command(None, name)
        if hasattr(command, "commands"):
            yield from leaves(command, (*path, name))
        else:
            yield (*path, name), command


@pytest.fixture
def workspace(cli, sample_db):
    """The files that the examples speak of."""
    shutil.copy(SAMPLE, "news.jsonl")
    Path("export.csv").write_text(cli("articles", "--format", "csv").out, "utf-8")
    shutil.copy("export.csv", "today.csv")
    Path("clippings").mkdir()
    for name in ("clippings/mill.txt", "report.txt", "draft.md", "brief.md"):
        Path(name).write_text(MILL)
    Path("transcript.txt").write_text("台风已经登陆暂无人员伤亡", "utf-8")


@pytest.mark.usefixtures("workspace")
@pytest.mark.parametrize("page", [p for p in PAGES if command_lines(p)], ids=lambda p: p.name)
def test_command_examples_run_or_at_least_parse(cli, page):
    commands = dict(leaves(COMMANDS))
    for words in command_lines(page):
        command = commands.get(tuple(words[:1])) or commands[tuple(words[:2])]
        options = {name for parameter in command.params for name in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= options, words
        if not NOT_RUN.search(" ".join(words)):
            outcome = cli(*words)
            assert outcome.code in ((0, 1, 3) if words[0] == "check" else (0,)), (
                words,
                outcome.err,
            )


@pytest.mark.usefixtures("workspace")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page):
    names = {"nl": nl}
    for block in blocks(page, "python"):
        code = compile(block, page.name, "exec")
        if not re.search(r"encoder=|model=|nli=|linker=|read_examples", block):
            exec(code, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8"))
    for target, anchor in links:
        path = page.parent / (target or page.name)
        assert path.exists()
        assert not anchor or anchor in anchors(path), (target, anchor)


def test_every_command_has_help_and_a_place_in_the_manual():
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    for path, command in leaves(COMMANDS):
        assert f"newsloom {' '.join(path)}" in manual
        assert command.help
        assert [parameter.name for parameter in command.params if not parameter.help] == [], path
