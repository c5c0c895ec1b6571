-- Each name that an article opens with, under the key of its fullest spelling there.
CREATE TABLE mentions (
    key     TEXT NOT NULL,
    about   INTEGER NOT NULL,       -- whether the article is mainly about it
    article INTEGER NOT NULL,
    written TEXT NOT NULL,
    kind    TEXT NOT NULL,
    ties    TEXT NOT NULL,          -- JSON: what the article shows of its other spellings
    PRIMARY KEY (key, about, article)
) WITHOUT ROWID;
CREATE INDEX mentions_by_article ON mentions (article);

-- The sum of all mentions and their ties. A row with no `fuller` counts a spelling on its own.
CREATE TABLE name_evidence (
    key      TEXT NOT NULL,
    fuller   TEXT NOT NULL,
    tie      TEXT NOT NULL,
    written  TEXT NOT NULL,
    kind     TEXT NOT NULL,
    articles INTEGER NOT NULL,
    stale    INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (key, fuller, tie, written, kind)
) WITHOUT ROWID;
CREATE INDEX name_evidence_by_fuller ON name_evidence (fuller) WHERE fuller != '';
CREATE INDEX stale_name_evidence ON name_evidence (key) WHERE stale;

-- What follows from the evidence and the aliases. Spellings with one `name` are one thing.
CREATE TABLE spellings (
    key      TEXT PRIMARY KEY,
    written  TEXT NOT NULL,         -- its commonest form
    kind     TEXT NOT NULL,
    articles INTEGER NOT NULL,      -- those in which it is the fullest spelling
    about    INTEGER NOT NULL,
    root     TEXT NOT NULL,         -- the fullest spelling that the evidence leads to
    meant    TEXT NOT NULL,         -- the root that a user means by it; '' if there are several
    name     TEXT NOT NULL          -- the root, or the one that an alias joins it to
) WITHOUT ROWID;
CREATE INDEX spellings_by_name ON spellings (name);
CREATE INDEX spellings_by_weight ON spellings (about, articles) WHERE articles;
CREATE INDEX joined_spellings ON spellings (key) WHERE name != root;

-- A user's corrections, in order. `joins` is NULL for a spelling that was parted from its name,
-- and empty for a shorter one that no longer leads to that.
CREATE TABLE aliases (
    id      INTEGER PRIMARY KEY,
    change  INTEGER NOT NULL,
    key     TEXT NOT NULL,
    written TEXT NOT NULL,
    kind    TEXT NOT NULL,
    joins   TEXT
);

INSERT OR IGNORE INTO rebuild VALUES ('analysis');
