"""Scores for summaries, grouping and timelines. Importing this loads nothing heavy."""

from newsloom.metrics.scoring import METRICS, RougeScores, Score, rouge

__all__ = ["METRICS", "RougeScores", "Score", "rouge"]
