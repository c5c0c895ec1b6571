"""Summarization corpora: one reader for every layout, and writers for the published ones."""

from newsloom.evaluation.corpora.example import Example
from newsloom.evaluation.corpora.reading import read_examples

__all__ = ["Example", "read_examples"]
