"""Step 5: title the events and storylines."""
