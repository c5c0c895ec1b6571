"""A period's news across storylines, and the latest of one. Importing this loads nothing heavy."""
