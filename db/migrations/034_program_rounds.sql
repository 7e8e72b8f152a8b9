-- The round that was under way when it was handed in, or 0 before the first.
ALTER TABLE programs ADD COLUMN round {INTEGER} NOT NULL DEFAULT 0;
