"""The tools on the official SDK's server."""

import inspect
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from newsloom.archive import Archive
from newsloom.errors import NewsloomError
from newsloom.mcp.replies import NOTICE, Reply
from newsloom.mcp.tools import TOOLS

_INSTRUCTIONS = (
    "The user's archive of English and Chinese news, grouped into events and storylines. "
    "Use ask for one fact, digest for what happened lately, and search then brief or timeline for "
    "an affair. Search in the language of the news. Give each fact with its citation's outlet and "
    f"date, and run check on what you write. {NOTICE}"
)
_READ_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


def create_server(path: Path) -> MCPServer:
    Archive(path, create=False).close()  # A missing archive is one line now, not each tool's error.
    server = MCPServer(
        "newsloom", instructions=_INSTRUCTIONS, version=version("newsloom"), log_level="WARNING"
    )
    for tool in TOOLS:
        server.add_tool(
            _on_archive(tool, path), description=inspect.getdoc(tool), annotations=_READ_ONLY
        )
    return server


def _on_archive(tool: Callable[..., Reply], path: Path) -> Callable[..., Reply]:
    """The tool without its first parameter. Each call sees one state, with the latest imports."""

    @wraps(tool)
    def call(**arguments: Any) -> Reply:
        try:
            with Archive(path, create=False) as archive, archive.snapshot():
                return tool(archive, **arguments)
        except NewsloomError as error:
            raise ToolError(str(error).replace(str(path), "the archive")) from error

    signature = inspect.signature(tool)
    offered: Any = call
    offered.__signature__ = signature.replace(parameters=[*signature.parameters.values()][1:])
    return call
