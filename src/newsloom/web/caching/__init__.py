"""Results that are kept from one request to the next, or computed ahead of their readers."""
