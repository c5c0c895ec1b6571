"""What a route answers with: a page, a download or an error."""
