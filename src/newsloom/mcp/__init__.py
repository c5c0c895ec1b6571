"""Serve an archive to an assistant, by the Model Context Protocol. It needs the extra `mcp`."""
