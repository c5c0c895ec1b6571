"""Labelled streams, and their replay through the linker, for `train_linker.py`."""
