"""The downloads of news databases: runs of labelled records, in whatever kind of file."""
