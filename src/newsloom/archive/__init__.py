"""`Archive`, the one stateful object, and the workflows behind its methods."""

from newsloom.archive.facade import Archive
from newsloom.archive.reading.view import View

__all__ = ["Archive", "View"]
