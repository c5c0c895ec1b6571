"""What the small shipped models have in common."""
