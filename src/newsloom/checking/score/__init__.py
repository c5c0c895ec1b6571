"""Step 4: a learned decision on the alignment, and the findings that explain it."""
