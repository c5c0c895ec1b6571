"""Step 3: what a user changes afterwards: corrections, removals, and taking a change back."""
