"""Words and quotations."""
