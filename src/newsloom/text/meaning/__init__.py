"""What a sentence says: its terms, what is denied or doubted, who does what, and alike words."""
