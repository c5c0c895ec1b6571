"""Results as text, Markdown, HTML, JSON, CSV and Atom."""
