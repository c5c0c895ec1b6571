"""Step 1: rows come in from files and feeds, and become articles or new versions of them."""
