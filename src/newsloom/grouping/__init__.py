"""Reprints, events, storylines and their titles."""
