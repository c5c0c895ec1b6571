-- Storylines of several events are named afresh.
UPDATE storylines SET stale = 1 WHERE events > 1;
INSERT OR IGNORE INTO rebuild VALUES ('titles');
