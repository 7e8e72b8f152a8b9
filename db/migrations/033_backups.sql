-- See db/backup_date.h.
ALTER TABLE site ADD COLUMN backed_up_at {INTEGER} NOT NULL DEFAULT 0;

-- See db/carrying.h.
ALTER TABLE restores ADD COLUMN is_carried_over {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN password_changed_at {INTEGER} NOT NULL DEFAULT 0;
CREATE TABLE left_behind (
    id {TEXT} PRIMARY KEY,
    is_removed {INTEGER} NOT NULL
) {WITHOUT ROWID};
