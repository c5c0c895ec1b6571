-- Words are indexed as they are written, and with each article's length, which relevance needs.
DROP TABLE search;
CREATE VIRTUAL TABLE search USING fts5 (
    title, text, content='', tokenize='unicode61 remove_diacritics 2'
);
INSERT INTO search (search, rank) VALUES ('hashsize', 33554432);
INSERT OR IGNORE INTO rebuild VALUES ('search');

-- Queries now have operators, so saved ones are reworded to mean what they did. A filter without
-- a name keeps its place under the old wording and the new.
UPDATE watchlists SET filter = with_queries_upgraded(filter);
INSERT OR IGNORE INTO bookmarks
SELECT 'filter:' || with_queries_upgraded(substr(reader, 8), 'sorted'), arrival
FROM bookmarks WHERE reader LIKE 'filter:%';
