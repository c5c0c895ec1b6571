"""`Archive`, the one stateful object, and the workflows behind its methods."""

from newsloom.archive.facade import Archive

__all__ = ["Archive"]
