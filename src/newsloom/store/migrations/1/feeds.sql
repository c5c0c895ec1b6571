-- Followed feeds, with what is needed to ask each only for what is new.
CREATE TABLE feeds (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    url      TEXT NOT NULL UNIQUE,      -- as given, secrets included: never show it unredacted
    title    TEXT,
    timezone TEXT,
    etag     TEXT,
    modified TEXT,                      -- the Last-Modified header, as the server wrote it
    seen     TEXT NOT NULL DEFAULT '',  -- a key for each entry last seen in it, parted by spaces
    checked  TEXT,
    error    TEXT,                      -- NULL if the last check succeeded
    retry_at REAL NOT NULL DEFAULT 0    -- Unix seconds before which the server wants no request
);
