-- Events and storylines. The columns after `stale` are worked out from the members.
CREATE TABLE events (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    storyline  INTEGER,             -- NULL only inside an import, until it is linked
    link_score REAL,                -- the linker's chance, 0 to 1; NULL if it opened its storyline
    link_to    INTEGER,             -- the article of another event that it was closest to
    pinned     INTEGER NOT NULL DEFAULT 0,  -- shaped by a user: may grow, never merges or moves
    user_title TEXT,
    stale      INTEGER NOT NULL DEFAULT 1,
    title      TEXT,
    first_day  TEXT,
    last_day   TEXT,
    articles   INTEGER,
    copies     INTEGER,
    sources    INTEGER,
    lang       TEXT,
    elements   TEXT
);
CREATE INDEX events_by_storyline ON events (storyline);
CREATE INDEX events_by_day ON events (last_day, articles);
CREATE INDEX stale_events ON events (id) WHERE stale;

CREATE TABLE storylines (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    pinned      INTEGER NOT NULL DEFAULT 0, -- shaped by a user: may grow, never merges
    user_title  TEXT,
    stale       INTEGER NOT NULL DEFAULT 1,
    title       TEXT,
    first_day   TEXT,
    last_day    TEXT,
    resumed_day TEXT,               -- when it last came back from a long silence
    events      INTEGER,
    articles    INTEGER,
    sources     INTEGER,
    lang        TEXT,
    rank        REAL,
    elements    TEXT
);
CREATE INDEX storylines_by_rank ON storylines (rank DESC, id);
CREATE INDEX stale_storylines ON storylines (id) WHERE stale;

-- Where the id of a merged event ('e') or storyline ('s') now leads.
CREATE TABLE redirects (
    kind TEXT NOT NULL,
    old  INTEGER NOT NULL,
    new  INTEGER NOT NULL,
    PRIMARY KEY (kind, old)
) WITHOUT ROWID;
CREATE INDEX redirects_by_target ON redirects (kind, new);
