"""Names: the same, shortened, or implied by a place."""
