"""Step 3: find the few articles that each new one must be compared with."""
