-- Where a permanent redirect led. Like `url`, it may hold secrets.
ALTER TABLE feeds ADD COLUMN moved_to TEXT;
-- 1 once the server has said that the feed is gone for good.
ALTER TABLE feeds ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;
