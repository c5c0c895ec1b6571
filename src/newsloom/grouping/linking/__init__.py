"""Step 4: judge pairs of groups and merge them, into events and then storylines."""
