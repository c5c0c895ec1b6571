"""Sentences, tokens, language, dates, quantities and names: one place for all stages."""
