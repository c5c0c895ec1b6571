"""Quote part of a sentence, where the budget is too small for whole ones."""
