-- The hash of the token that made it. It is not known for those so far.
ALTER TABLE webhooks ADD COLUMN token {TEXT} NOT NULL DEFAULT '';
-- One whose owner has no token left is removed, as it would be from now on.
UPDATE webhooks SET state = 2 WHERE player > 0
    AND NOT EXISTS (SELECT 1 FROM tokens WHERE player = webhooks.player AND events_only = 0);
-- WORK_WEBHOOK clears those away, and gives the admin's the admin token of the next server.
INSERT INTO work (kind, subject, stage, leases, due_ms)
SELECT 9, pk, 0, 0, 0 FROM webhooks WHERE state = 2 OR player = -1
ON CONFLICT (kind, subject) DO UPDATE SET due_ms = 0;
-- Messages that its receiver would not take.
ALTER TABLE webhooks ADD COLUMN dropped {INTEGER} NOT NULL DEFAULT 0;

-- How often its owner has been suspended. A delivery has the count of its own time.
ALTER TABLE webhooks ADD COLUMN suspensions {INTEGER} NOT NULL DEFAULT 0;
UPDATE webhooks SET suspensions = 1 WHERE player IN (SELECT pk FROM players WHERE suspended = 1);
ALTER TABLE deliveries ADD COLUMN suspensions {INTEGER} NOT NULL DEFAULT 0;

-- A message that the receiver keeps refusing is set aside until `retry_ms`, on the play clock.
ALTER TABLE deliveries ADD COLUMN refusals {INTEGER} NOT NULL DEFAULT 0;
ALTER TABLE deliveries ADD COLUMN retry_ms {INTEGER} NOT NULL DEFAULT 0;
CREATE INDEX deliveries_set_aside ON deliveries (webhook, retry_ms) WHERE retry_ms > 0;

-- The player whose invitation or offer it tells of.
ALTER TABLE messages ADD COLUMN sender {INTEGER} NOT NULL DEFAULT 0;
-- The match, in a message that tells of its correction. The next such message replaces it.
ALTER TABLE messages ADD COLUMN corrected {INTEGER} NOT NULL DEFAULT 0;
CREATE INDEX messages_by_correction ON messages (corrected) WHERE corrected > 0;

-- Those who have just been invited to a tournament, and whose message has yet to be written.
CREATE TABLE invitees (
    tournament {INTEGER} NOT NULL, -- no reference, since a copy takes tournaments later
    player {INTEGER} NOT NULL REFERENCES players,
    PRIMARY KEY (tournament, player)
) {WITHOUT ROWID};
