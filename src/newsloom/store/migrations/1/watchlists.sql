-- Saved filters.
CREATE TABLE watchlists (
    name   TEXT PRIMARY KEY COLLATE NOCASE,
    filter TEXT NOT NULL            -- JSON
);

-- The last import that each reader has seen: a watchlist, or an unnamed filter.
CREATE TABLE bookmarks (
    reader  TEXT PRIMARY KEY,
    arrival INTEGER NOT NULL
);
