"""The search language: its grammar, the forms of its words, and where it matches a text."""
