"""The networks, one family to a file, and the layers that they share."""
