"""Data sets and experiment tables."""
