"""The command line."""

from newsloom.cli.app import main

__all__ = ["main"]
