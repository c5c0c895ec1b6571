-- One row of facts about the archive itself.
CREATE TABLE archive (
    id      TEXT NOT NULL,          -- random; keeps feed entries of different archives apart
    imports INTEGER NOT NULL
);
INSERT INTO archive VALUES (lower(hex(randomblob(16))), 0);

-- Articles. The long columns live in `contents`, so that lists and counts never read them.
CREATE TABLE articles (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    external_id TEXT,
    title       TEXT NOT NULL,
    date        TEXT,               -- as the source gave it
    day         TEXT,               -- on the source's own calendar
    time        REAL,               -- Unix seconds, for ordering; a bare day counts as its noon
    source      TEXT,
    url         TEXT,
    url_key     TEXT,               -- the canonical URL
    lang        TEXT NOT NULL,
    revision    INTEGER NOT NULL DEFAULT 1,
    arrival     INTEGER NOT NULL DEFAULT 0, -- the number of the import that added or revised it
    copy_of     INTEGER,
    event       INTEGER,            -- NULL only inside an import, until it is linked
    link_score  REAL,               -- the linker's chance, 0 to 1; NULL if it opened its event
    link_to     INTEGER,            -- the member it was closest to
    pinned      INTEGER NOT NULL DEFAULT 0  -- placed by a user: the linker never moves it
);
CREATE INDEX articles_by_event ON articles (event);
CREATE INDEX articles_by_day ON articles (day, time);
CREATE INDEX articles_by_time ON articles (time);
CREATE INDEX articles_by_source ON articles (source COLLATE NOCASE);
CREATE INDEX articles_by_arrival ON articles (arrival);
CREATE INDEX articles_by_url ON articles (url_key) WHERE url_key IS NOT NULL;
CREATE INDEX articles_by_original ON articles (copy_of) WHERE copy_of IS NOT NULL;

CREATE TABLE contents (
    article  INTEGER PRIMARY KEY,
    elements TEXT NOT NULL,         -- JSON
    extra    TEXT NOT NULL,         -- JSON
    text     TEXT NOT NULL
);

-- Superseded revisions, kept so that every citation stays reachable.
CREATE TABLE revisions (
    article  INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    arrival  INTEGER NOT NULL,
    date     TEXT,
    title    TEXT NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (article, revision)
);

-- Every version ever seen, of removed articles too, so that importing it again changes nothing.
CREATE TABLE fingerprints (
    fingerprint BLOB PRIMARY KEY,
    article     INTEGER NOT NULL
) WITHOUT ROWID;

-- Hash buckets in which reprints meet their originals.
CREATE TABLE reprint_buckets (
    bucket  INTEGER NOT NULL,
    article INTEGER NOT NULL,
    PRIMARY KEY (bucket, article)
) WITHOUT ROWID;

-- What the linker needs of each article, in its own encoding.
CREATE TABLE profiles (
    article INTEGER PRIMARY KEY,
    data    BLOB NOT NULL
);

CREATE VIRTUAL TABLE search USING fts5 (
    title, text, content='', columnsize=0, tokenize='porter unicode61 remove_diacritics 2'
);
-- Gather more of an import in memory before writing it: indexing is about a quarter faster.
INSERT INTO search (search, rank) VALUES ('hashsize', 33554432);
