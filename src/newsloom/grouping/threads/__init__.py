"""Step 6: divide a large storyline into threads, and title them."""
