"""Uploaded files, and the imports that run in the background."""
