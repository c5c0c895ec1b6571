"""Names across the archive: which spellings are one thing, and what is known of each."""
