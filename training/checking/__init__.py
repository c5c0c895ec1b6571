"""The checker's training pairs."""
