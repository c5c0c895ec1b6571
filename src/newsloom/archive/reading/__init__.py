"""Step 4: lists, look-ups, summaries and digests of what is stored."""
