"""The taggers and rules behind `text.entities` and `text.elements`."""
