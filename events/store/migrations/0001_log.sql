CREATE TABLE tablelog.campaigns (
    id         text COLLATE "C" PRIMARY KEY,
    game       text NOT NULL,
    name       text NOT NULL,   -- a copy for the lobby; the log has the last word
    key        bytea NOT NULL,  -- seeds are made from it; it is never exported or copied
    head_seq   bigint NOT NULL DEFAULT 0,
    head_hash  bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    played_at  timestamptz NOT NULL DEFAULT now()
) WITH (fillfactor = 50);

-- No foreign keys on the hot tables: append() inserts only for a campaign whose row it has locked.
CREATE TABLE tablelog.events (
    campaign text COLLATE "C" NOT NULL,
    seq      bigint NOT NULL CHECK (seq > 0),
    type     text COLLATE "C" NOT NULL,
    seats    text[],  -- who sees it besides the GMs; null for the whole table
    last     boolean NOT NULL,
    body     text,    -- null once redacted
    digest   bytea NOT NULL,
    hash     bytea NOT NULL,
    PRIMARY KEY (campaign, seq)
);

CREATE TABLE tablelog.commands (
    campaign    text COLLATE "C" NOT NULL,
    seat        text COLLATE "C" NOT NULL,
    id          text COLLATE "C" NOT NULL,
    fingerprint bytea,  -- null once redacted
    first       bigint NOT NULL,
    last        bigint NOT NULL,
    PRIMARY KEY (campaign, seat, id)
);

-- A row never changes: the log says from which seq a seat's tokens are good.
CREATE TABLE tablelog.tokens (
    hash     bytea PRIMARY KEY,
    campaign text COLLATE "C" NOT NULL REFERENCES tablelog.campaigns ON DELETE CASCADE,
    seat     text NOT NULL,
    issued   bigint NOT NULL
);
CREATE INDEX ON tablelog.tokens (campaign);

-- The latest snapshot in each stretch of the log. Any row can be deleted at any time.
CREATE TABLE tablelog.snapshots (
    campaign text COLLATE "C" NOT NULL REFERENCES tablelog.campaigns ON DELETE CASCADE,
    version  text NOT NULL,
    stretch  bigint NOT NULL,
    seq      bigint NOT NULL,
    body     bytea NOT NULL,
    PRIMARY KEY (campaign, version, stretch)
);

CREATE TABLE tablelog.host (
    only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    key        text,
    checked_at timestamptz NOT NULL DEFAULT now()
);
INSERT INTO tablelog.host DEFAULT VALUES;

CREATE UNLOGGED TABLE tablelog.servers (
    id      text PRIMARY KEY,
    seen_at timestamptz NOT NULL DEFAULT now()
);

CREATE UNLOGGED TABLE tablelog.presence (
    campaign text COLLATE "C" NOT NULL,
    server   text NOT NULL REFERENCES tablelog.servers ON DELETE CASCADE,
    seats    text[] NOT NULL,
    PRIMARY KEY (campaign, server)
);

-- The one way round the triggers below is a row here, and a row here cannot be removed.
CREATE TABLE tablelog.erasures (
    campaign  text COLLATE "C" NOT NULL,
    seq       bigint,  -- null for the whole campaign
    erased_at timestamptz NOT NULL DEFAULT now(),
    erased_by text NOT NULL DEFAULT session_user
);
CREATE INDEX ON tablelog.erasures (campaign, seq);

CREATE FUNCTION tablelog.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '% is refused: %.% is only ever added to', TG_OP, TG_TABLE_SCHEMA, TG_TABLE_NAME
        USING ERRCODE = 'restrict_violation';
END $$;

CREATE FUNCTION tablelog.allow_only_erasure() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN
        IF EXISTS (SELECT FROM tablelog.erasures WHERE campaign = OLD.campaign AND seq IS NULL) THEN
            RETURN OLD;
        END IF;
    ELSIF NEW.body IS NULL
        AND to_jsonb(NEW) - 'body' = to_jsonb(OLD) - 'body'
        AND EXISTS (SELECT FROM tablelog.erasures WHERE campaign = OLD.campaign AND seq = OLD.seq) THEN
        RETURN NEW;
    END IF;
    RAISE EXCEPTION '% is refused: tablelog.events is only ever added to', TG_OP USING ERRCODE = 'restrict_violation';
END $$;

CREATE TRIGGER only_erasure BEFORE UPDATE OR DELETE ON tablelog.events
    FOR EACH ROW EXECUTE FUNCTION tablelog.allow_only_erasure();
CREATE TRIGGER no_truncate BEFORE TRUNCATE ON tablelog.events
    FOR EACH STATEMENT EXECUTE FUNCTION tablelog.refuse_change();
CREATE TRIGGER no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON tablelog.erasures
    FOR EACH STATEMENT EXECUTE FUNCTION tablelog.refuse_change();

CREATE FUNCTION tablelog.redact(of_campaign text, at_seq bigint) RETURNS void LANGUAGE sql AS $$
    INSERT INTO tablelog.erasures (campaign, seq) VALUES (of_campaign, at_seq);
    UPDATE tablelog.events SET body = NULL WHERE campaign = of_campaign AND seq = at_seq;
    UPDATE tablelog.commands SET fingerprint = NULL WHERE campaign = of_campaign AND at_seq BETWEEN first AND last;
$$;

CREATE FUNCTION tablelog.erase_campaign(doomed text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM tablelog.campaigns WHERE id = doomed;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    INSERT INTO tablelog.erasures (campaign) VALUES (doomed);
    DELETE FROM tablelog.events WHERE campaign = doomed;
    DELETE FROM tablelog.commands WHERE campaign = doomed;
    DELETE FROM tablelog.presence WHERE campaign = doomed;
    RETURN true;
END $$;

-- Appends one command for each campaign in the batch, and returns the campaigns that it appended to. It passes over
-- one whose head has moved or is locked, or which has that command already. A function keeps its plans between calls,
-- also behind a pooler that allows no prepared statements.
CREATE FUNCTION tablelog.append(batch jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    item jsonb;
    target text COLLATE "C";
    head bigint;
    appended text[] := '{}';
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    FOR place IN 0 .. jsonb_array_length(batch) - 1 LOOP
        item := batch -> place;
        target := item ->> 'campaign';
        SELECT head_seq INTO head FROM tablelog.campaigns
            WHERE id = target AND head_hash = decode(item ->> 'expected', 'base64')
                AND NOT EXISTS (
                    SELECT FROM tablelog.commands
                    WHERE campaign = target AND seat = item ->> 'seat' AND commands.id = item ->> 'command'
                )
            FOR NO KEY UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT FOUND;

        INSERT INTO tablelog.events
            SELECT target, head + e.n, e.event ->> 0, (e.event ->> 1)::text[], e.n = (item ->> 'count')::int,
                e.event ->> 2, decode(e.event ->> 3, 'base64'), decode(e.event ->> 4, 'base64')
            FROM jsonb_array_elements(item -> 'events') WITH ORDINALITY AS e (event, n);
        INSERT INTO tablelog.commands VALUES (
            target, item ->> 'seat', item ->> 'command', decode(item ->> 'fingerprint', 'base64'),
            head + 1, head + (item ->> 'count')::int
        );
        UPDATE tablelog.campaigns
            SET head_seq = head + (item ->> 'count')::int, head_hash = decode(item -> 'events' -> -1 ->> 4, 'base64'),
                name = item ->> 'name', played_at = now()
            WHERE id = target;
        IF item ? 'token' THEN
            INSERT INTO tablelog.tokens VALUES (
                decode(item -> 'token' ->> 'hash', 'base64'), target, item -> 'token' ->> 'seat',
                head + (item ->> 'count')::int
            );
        END IF;
        IF item ? 'redact' THEN
            PERFORM tablelog.redact(target, (item ->> 'redact')::bigint);
        END IF;
        appended := appended || target;
    END LOOP;
    RETURN array_to_string(appended, ' ');
END $$;
