-- What a row is matched by, beside its URL.
ALTER TABLE articles ADD COLUMN guid TEXT;          -- its feed's own id for it
ALTER TABLE articles ADD COLUMN title_key INTEGER;  -- a hash of its title; NULL if it has none
ALTER TABLE articles ADD COLUMN text_key INTEGER;
-- The last import in which a feed brought it. Undoing an import before that leaves it in.
ALTER TABLE articles ADD COLUMN fed INTEGER NOT NULL DEFAULT 0;
-- The highest revision that an undo took away. Its number is never given to other words.
ALTER TABLE articles ADD COLUMN undone_revision INTEGER NOT NULL DEFAULT 0;
CREATE INDEX articles_by_guid ON articles (guid) WHERE guid IS NOT NULL;
CREATE INDEX articles_by_title ON articles (title_key, day) WHERE title_key IS NOT NULL;
CREATE INDEX articles_by_text ON articles (text_key, day) WHERE text_key IS NOT NULL;
INSERT OR IGNORE INTO rebuild VALUES ('identity');

-- Hashes by which a removed article is known when it comes again. None of its words are here.
CREATE TABLE removed_marks (
    mark    INTEGER NOT NULL,
    article INTEGER NOT NULL,
    date    TEXT,                   -- NULL if the mark holds on any date
    PRIMARY KEY (mark, article)
) WITHOUT ROWID;

-- Set from a removal until the file has been rewritten without the space that it freed.
ALTER TABLE archive ADD COLUMN to_wipe INTEGER NOT NULL DEFAULT 0;
-- Format 1 left a removed article's words in the search index and in free pages.
UPDATE archive
SET to_wipe = EXISTS (SELECT 1 FROM fingerprints WHERE article NOT IN (SELECT id FROM articles));
INSERT INTO search (search) SELECT 'optimize' FROM archive WHERE to_wipe;
-- A mark that matches nothing, to say that there are removed articles to look out for.
INSERT INTO removed_marks SELECT 0, 0, NULL FROM archive WHERE to_wipe;

CREATE INDEX named_events ON events (id) WHERE user_title IS NOT NULL;
CREATE INDEX named_storylines ON storylines (id) WHERE user_title IS NOT NULL;
