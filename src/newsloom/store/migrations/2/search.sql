-- Words that Porter's stemmer confuses now carry a marker.
INSERT OR IGNORE INTO rebuild VALUES ('search');
