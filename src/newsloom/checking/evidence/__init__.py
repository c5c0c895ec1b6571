"""Step 2: find the few source sentences that are about a claim."""
