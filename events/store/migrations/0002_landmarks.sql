-- The few events that give a log its shape, so that sessions, seeds and undone steps are found without reading it all.
CREATE INDEX landmarks ON tablelog.events (campaign, type, seq) WHERE type IN (
    'session.started', 'session.ended', 'scene.ended', 'combat.started', 'combat.ended', 'campaign.continued',
    'history.undone', 'history.redone', 'seed.revealed', 'seed.shared', 'chat.redacted'
);
