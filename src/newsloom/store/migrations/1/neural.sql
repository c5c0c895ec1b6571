-- How this archive groups its articles. It has one row once there are any.
CREATE TABLE grouping_choice (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    linker   TEXT NOT NULL,
    settings TEXT NOT NULL,         -- JSON: every setting of the linker
    encoder  TEXT                   -- the model that joins events across languages
);

-- NSEM's layers and slots.
CREATE TABLE nsem_arrays (
    name TEXT PRIMARY KEY,
    data BLOB NOT NULL              -- one array in NumPy's .npy format
);

CREATE TABLE nsem_words (
    word     TEXT PRIMARY KEY,
    articles INTEGER NOT NULL,
    vectors  BLOB                   -- float32; NULL for a word that was only counted
);

-- The encoder's vectors for the reports that stand for their events. Being an article's, a vector
-- follows it through merges, splits and moves.
CREATE TABLE event_vectors (
    article INTEGER PRIMARY KEY,
    vector  BLOB NOT NULL           -- float16, of unit length
);
CREATE TRIGGER remove_event_vector AFTER DELETE ON articles BEGIN
    DELETE FROM event_vectors WHERE article = old.id;
END;
