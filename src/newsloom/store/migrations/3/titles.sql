-- The threads of large storylines. The columns after `stamp` are worked out from the events.
CREATE TABLE threads (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    storyline INTEGER NOT NULL,
    title     TEXT,
    events    TEXT NOT NULL,            -- a JSON list of their ids
    stamp     INTEGER NOT NULL,         -- a checksum of the storyline's events when it was divided
    place     INTEGER,                  -- in order of time
    sources   INTEGER,
    elements  TEXT
);
CREATE INDEX threads_by_storyline ON threads (storyline);

-- Titles and threads hold still as a storyline grows, so they depend on what they were before,
-- and an undo has to put them back.
CREATE TABLE undo_titles (change, storyline, title, PRIMARY KEY (change, storyline)) WITHOUT ROWID;
CREATE TABLE undo_threads (
    change, id, storyline, title, events, stamp,    -- `storyline` is NULL if the thread is new
    PRIMARY KEY (change, id)
) WITHOUT ROWID;

CREATE TRIGGER keep_changed_title BEFORE UPDATE OF title ON storylines
WHEN old.title IS NOT new.title AND old.id <= (SELECT last_storyline FROM recording) BEGIN
    INSERT INTO undo_titles SELECT change, old.id, old.title
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER keep_deleted_title BEFORE DELETE ON storylines
WHEN old.id <= (SELECT last_storyline FROM recording) BEGIN
    INSERT INTO undo_titles SELECT change, old.id, old.title
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER keep_new_thread AFTER INSERT ON threads BEGIN
    INSERT INTO undo_threads (change, id) SELECT change, new.id
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER keep_changed_thread BEFORE UPDATE ON threads BEGIN
    INSERT INTO undo_threads SELECT change, old.id, old.storyline, old.title, old.events, old.stamp
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER keep_deleted_thread BEFORE DELETE ON threads BEGIN
    INSERT INTO undo_threads SELECT change, old.id, old.storyline, old.title, old.events, old.stamp
    FROM recording WHERE true ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER drop_title_journal AFTER DELETE ON undo_points BEGIN
    DELETE FROM undo_titles WHERE change = old.change;
    DELETE FROM undo_threads WHERE change = old.change;
END;
-- A former title may be a removed article's headline.
CREATE TRIGGER forget_former_titles AFTER UPDATE OF to_wipe ON archive WHEN new.to_wipe BEGIN
    DELETE FROM undo_titles;
    UPDATE undo_threads SET title = NULL;
END;

UPDATE storylines SET stale = 1, title = NULL WHERE events > 1;
INSERT OR IGNORE INTO rebuild VALUES ('titles');
