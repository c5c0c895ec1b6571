-- A copy of the columns that lists are ordered and counted by, as arrays of 1,024 rows each.
-- A block is dropped when one of its rows changes, and is packed again before the commit.
CREATE TABLE packed_columns (
    origin TEXT NOT NULL,           -- the table
    block  INTEGER NOT NULL,
    name   TEXT NOT NULL,
    data   BLOB NOT NULL,
    PRIMARY KEY (origin, block, name)
);

CREATE TRIGGER unpack_added_article AFTER INSERT ON articles BEGIN
    DELETE FROM packed_columns WHERE origin = 'articles' AND block = new.id >> 10;
END;
CREATE TRIGGER unpack_changed_article
AFTER UPDATE OF event, day, time, source, lang, copy_of ON articles BEGIN
    DELETE FROM packed_columns WHERE origin = 'articles' AND block = new.id >> 10;
END;
CREATE TRIGGER unpack_added_event AFTER INSERT ON events BEGIN
    DELETE FROM packed_columns WHERE origin = 'events' AND block = new.id >> 10;
END;
CREATE TRIGGER unpack_changed_event AFTER UPDATE OF storyline ON events BEGIN
    DELETE FROM packed_columns WHERE origin = 'events' AND block = new.id >> 10;
END;
CREATE TRIGGER unpack_deleted_article AFTER DELETE ON articles BEGIN
    DELETE FROM packed_columns WHERE origin = 'articles' AND block = old.id >> 10;
END;
CREATE TRIGGER unpack_deleted_event AFTER DELETE ON events BEGIN
    DELETE FROM packed_columns WHERE origin = 'events' AND block = old.id >> 10;
END;
