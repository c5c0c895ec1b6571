"""Predict which words and word pairs an editor's summary would hold."""
