-- Outside the log: an address and a secret are never exported, forked or shown to a player.
CREATE TABLE tablelog.webhooks (
    id            text COLLATE "C" PRIMARY KEY,
    campaign      text COLLATE "C" NOT NULL REFERENCES tablelog.campaigns ON DELETE CASCADE,
    url           text NOT NULL,
    secret        text NOT NULL,
    format        text NOT NULL,
    types         text[] NOT NULL,
    characters    text[] NOT NULL,
    seat          text,             -- whose events it gets; null for a spectator's
    after         bigint NOT NULL,  -- everything up to this seq has been delivered or passed over
    paused        text,             -- why; null while it runs
    failures      integer NOT NULL DEFAULT 0,
    failing_since timestamptz,
    last_error    text,
    due_at        timestamptz NOT NULL DEFAULT now(),
    delivered_at  timestamptz,
    created_at    timestamptz NOT NULL DEFAULT now(),
    -- Whoever holds the lease is the one sender. A row, unlike a session's lock, works behind a pooler.
    lease         text,
    leased_until  timestamptz
) WITH (fillfactor = 50);
CREATE INDEX ON tablelog.webhooks (campaign);
