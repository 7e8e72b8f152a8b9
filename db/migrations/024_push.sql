-- The key with which a site signs its push messages. It goes by the site's id, so that a copy can
-- be made into a database whose server has made one already.
CREATE TABLE push_keys (
    site {TEXT} PRIMARY KEY,
    public_key {TEXT} NOT NULL,
    private_key {TEXT} NOT NULL
) {WITHOUT ROWID};

-- A browser that wants push messages. It goes with its token, however that ends.
CREATE TABLE subscriptions (
    pk {INTEGER} PRIMARY KEY,
    player {INTEGER} NOT NULL REFERENCES players,
    token {TEXT} NOT NULL UNIQUE REFERENCES tokens ON DELETE CASCADE,
    endpoint {TEXT} NOT NULL UNIQUE,
    public_key {TEXT} NOT NULL,
    auth_secret {TEXT} NOT NULL,
    language {INTEGER} NOT NULL,
    failures {INTEGER} NOT NULL,
    resumes_ms {INTEGER} NOT NULL
) {STRICT};
CREATE INDEX subscriptions_by_player ON subscriptions (player, pk);

-- That a browser may have to be told of something. Its words are written only as it is sent.
CREATE TABLE notices (
    subscription {INTEGER} NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
    subject {INTEGER} NOT NULL, -- a match or a tournament, as the kind says
    kind {INTEGER} NOT NULL,
    due_ms {INTEGER} NOT NULL,
    PRIMARY KEY (subscription, subject, kind)
) {WITHOUT ROWID};
CREATE INDEX notices_by_time ON notices (subscription, due_ms, kind);
