-- Imports and corrections. They name articles and groups by id, never by their words.
CREATE TABLE changes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    kind      TEXT NOT NULL,
    time      TEXT NOT NULL,
    subjects  TEXT NOT NULL DEFAULT '',     -- ids, parted by spaces
    target    TEXT,
    label     TEXT,                         -- a name given, or the files imported
    tag       TEXT,                         -- the caller's own mark
    added     INTEGER NOT NULL DEFAULT 0,
    updated   INTEGER NOT NULL DEFAULT 0,
    unchanged INTEGER NOT NULL DEFAULT 0,
    skipped   INTEGER NOT NULL DEFAULT 0,
    removed   INTEGER NOT NULL DEFAULT 0,
    undone    INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX changes_by_tag ON changes (tag) WHERE tag IS NOT NULL;

-- The first skipped rows of recent imports.
CREATE TABLE skips (
    change INTEGER NOT NULL,
    place  TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX skips_by_change ON skips (change);

-- Each change that can still be undone, with the highest ids from before it. Rows with higher
-- ids are simply new, so an import costs nothing here for the articles that it adds.
CREATE TABLE undo_points (
    change         INTEGER PRIMARY KEY,
    last_article   INTEGER NOT NULL,
    last_event     INTEGER NOT NULL,
    last_storyline INTEGER NOT NULL,
    last_import    INTEGER NOT NULL,
    encoder        TEXT,
    last_added     INTEGER                  -- the highest article id after it; NULL while it runs
);
CREATE INDEX running_change ON undo_points (change) WHERE last_added IS NULL;
CREATE VIEW recording AS SELECT * FROM undo_points INDEXED BY running_change
WHERE last_added IS NULL;

-- How long the linker's index was before a change. Rewriting the index empties this.
CREATE TABLE undo_link_index (change INTEGER PRIMARY KEY, last_record, last_counts);

-- Older rows as they stood before a change first touched them. The triggers below fill these,
-- so no code that regroups or revises has to know about undoing.
CREATE TABLE undo_places (
    change, article, event, link_score, link_to, pinned, copy_of,
    PRIMARY KEY (change, article)
) WITHOUT ROWID;
CREATE TABLE undo_events (
    change, id, storyline, link_score, link_to, pinned, user_title,
    PRIMARY KEY (change, id)
) WITHOUT ROWID;
CREATE TABLE undo_storylines (change, id, pinned, user_title, PRIMARY KEY (change, id)) WITHOUT ROWID;
CREATE TABLE undo_redirects (
    change, kind, old, new,                 -- `new` is NULL if there was no such redirect
    PRIMARY KEY (change, kind, old)
) WITHOUT ROWID;
-- The words themselves are not copied: they are in `revisions`.
CREATE TABLE undo_versions (
    change, article, revision, arrival, external_id, date, source, url, guid, lang, extra,
    PRIMARY KEY (change, article)
) WITHOUT ROWID;
CREATE INDEX undo_versions_by_article ON undo_versions (article);
CREATE TABLE undo_revisions (
    change, article, revision, PRIMARY KEY (change, article, revision)
) WITHOUT ROWID;
CREATE TABLE undo_fingerprints (change, fingerprint, PRIMARY KEY (change, fingerprint)) WITHOUT ROWID;

CREATE TRIGGER keep_place BEFORE UPDATE OF event, link_score, link_to, pinned, copy_of ON articles
WHEN old.id <= (SELECT last_article FROM recording) BEGIN
    INSERT INTO undo_places
    SELECT change, old.id, old.event, old.link_score, old.link_to, old.pinned, old.copy_of
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER keep_changed_event
BEFORE UPDATE OF storyline, link_score, link_to, pinned, user_title ON events
WHEN old.id <= (SELECT last_event FROM recording) BEGIN
    INSERT INTO undo_events
    SELECT change, old.id, old.storyline, old.link_score, old.link_to, old.pinned, old.user_title
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER keep_deleted_event BEFORE DELETE ON events
WHEN old.id <= (SELECT last_event FROM recording) BEGIN
    INSERT INTO undo_events
    SELECT change, old.id, old.storyline, old.link_score, old.link_to, old.pinned, old.user_title
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER keep_changed_storyline BEFORE UPDATE OF pinned, user_title ON storylines
WHEN old.id <= (SELECT last_storyline FROM recording) BEGIN
    INSERT INTO undo_storylines SELECT change, old.id, old.pinned, old.user_title
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER keep_deleted_storyline BEFORE DELETE ON storylines
WHEN old.id <= (SELECT last_storyline FROM recording) BEGIN
    INSERT INTO undo_storylines SELECT change, old.id, old.pinned, old.user_title
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER keep_new_redirect BEFORE INSERT ON redirects BEGIN
    INSERT INTO undo_redirects SELECT change, new.kind, new.old, NULL
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER keep_changed_redirect BEFORE UPDATE ON redirects BEGIN
    INSERT INTO undo_redirects SELECT change, old.kind, old.old, old.new
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;

-- An article's own row is always written before its contents.
CREATE TRIGGER keep_version BEFORE UPDATE OF revision ON articles
WHEN old.id <= (SELECT last_article FROM recording) BEGIN
    INSERT INTO undo_versions
    SELECT change, old.id, old.revision, old.arrival, old.external_id, old.date, old.source,
           old.url, old.guid, old.lang, extra
    FROM recording, contents WHERE article = old.id ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER keep_new_revision BEFORE INSERT ON revisions
WHEN new.article <= (SELECT last_article FROM recording) BEGIN
    INSERT INTO undo_revisions SELECT change, new.article, new.revision FROM recording;
END;
CREATE TRIGGER keep_new_fingerprint BEFORE INSERT ON fingerprints
WHEN new.article <= (SELECT last_article FROM recording) BEGIN
    INSERT INTO undo_fingerprints SELECT change, new.fingerprint
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;
