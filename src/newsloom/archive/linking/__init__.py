"""Step 2: new articles are placed in events and storylines, whose totals are then redone."""
