"""Files that hold one text: plain, Markdown, Word, PDF, RTF and mail."""
