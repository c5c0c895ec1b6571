"""Figures and dates: equal, converted, rounded or calculated."""
