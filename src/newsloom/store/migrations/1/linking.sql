-- The linker's index, in its own encoding. Each import appends; the rows are read as one whole.
CREATE TABLE link_records (
    id   INTEGER PRIMARY KEY,
    data BLOB NOT NULL              -- articles' times and most telling terms
);

CREATE TABLE link_term_counts (
    id   INTEGER PRIMARY KEY,
    data BLOB NOT NULL              -- in how many articles each term occurs; the rows add up
);

CREATE INDEX pinned_articles ON articles (event) WHERE pinned;
CREATE INDEX pinned_events ON events (storyline) WHERE pinned;
CREATE INDEX pinned_storylines ON storylines (id) WHERE pinned;
