"""`mcp`."""

from importlib.util import find_spec

from newsloom.cli import options as opt
from newsloom.errors import MissingExtraError


def mcp(db: opt.Db = opt.DEFAULT_DB) -> None:
    """Let an assistant read the archive and check its drafts, over standard input and output."""
    if not find_spec("mcp"):
        raise MissingExtraError("newsloom mcp", "mcp")
    from newsloom.mcp.server import create_server

    create_server(db.expanduser().resolve()).run("stdio")
