-- Storylines of several events are named afresh.
UPDATE storylines SET stale = 1, title = NULL WHERE events > 1;
INSERT OR IGNORE INTO rebuild VALUES ('titles');
