"""Step 2, after profiles: weigh each article's terms, in several views."""
