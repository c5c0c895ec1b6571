"""What every quoting stage shares: candidates, budgets, repeats and citations."""
