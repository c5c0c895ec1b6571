"""Web pages, singly or in a crawl."""
