"""Step 3: align each term of a claim with its evidence."""
