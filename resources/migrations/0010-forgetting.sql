-- A hash of the text without all that Hermes may mask; its lowest bit says that Hermes did. Null if there is no such part.
ALTER TABLE messages ADD COLUMN loose_key INTEGER;
CREATE INDEX messages_by_loose_key ON messages (session_id, loose_key) WHERE loose_key IS NOT NULL;
-- A hook reported it as it was said, so it is later than all that was here before, whatever the clock showed.
ALTER TABLE messages ADD COLUMN timely INTEGER NOT NULL DEFAULT 0;

-- Huge messages whose passages a job is still adding, from this character on.
CREATE TABLE unindexed_messages (message_id INTEGER PRIMARY KEY, offset INTEGER NOT NULL, length INTEGER NOT NULL);
-- Turns that the user has asked not to be remembered. They are retracted already, and a job forgets them.
CREATE TABLE unwanted_turns (message_id INTEGER PRIMARY KEY);
CREATE TRIGGER work_goes_with_message AFTER DELETE ON messages BEGIN
    DELETE FROM unindexed_messages WHERE message_id = old.id;
    DELETE FROM unwanted_turns WHERE message_id = old.id;
END;

-- The secrets that were masked in a session, so that they are masked again where nothing marks them.
CREATE TABLE session_secrets (
    scope_id INTEGER NOT NULL,
    session TEXT NOT NULL,
    length INTEGER NOT NULL,
    digest INTEGER NOT NULL, -- 24 bits, which many other values have too
    PRIMARY KEY (scope_id, session, length, digest)
) WITHOUT ROWID;
CREATE TRIGGER secrets_go_with_session AFTER DELETE ON sessions BEGIN
    DELETE FROM session_secrets WHERE scope_id = old.scope_id AND session = old.name;
END;

-- It has come from the ledger, and what it stands for may still be in this database.
ALTER TABLE tombstones ADD COLUMN unswept INTEGER NOT NULL DEFAULT 0;
ALTER TABLE phrase_tombstones ADD COLUMN unswept INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tombstones_to_sweep ON tombstones (unswept) WHERE unswept;
-- Every text is now forgotten as whole words. This marks one that counts only where it is written as a name.
ALTER TABLE phrase_tombstones RENAME COLUMN whole_words TO as_name;
UPDATE phrase_tombstones SET as_name = 0;

-- The keys of tombstones that another memory made: its salt, and what it calls the scope that has this mark here.
CREATE TABLE other_salts (salt BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE other_marks (mark INTEGER NOT NULL, other INTEGER NOT NULL, PRIMARY KEY (mark, other)) WITHOUT ROWID;

-- Counts the changes that the ledger beside the database must follow.
INSERT INTO meta SELECT 'ledger_changes', EXISTS (
    SELECT 1 FROM tombstones UNION ALL SELECT 1 FROM phrase_tombstones
    UNION ALL SELECT 1 FROM owner_aliases UNION ALL SELECT 1 FROM pauses
);
CREATE TRIGGER ledger_follows_tombstones_insert AFTER INSERT ON tombstones BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'ledger_changes';
END;
CREATE TRIGGER ledger_follows_tombstones_delete AFTER DELETE ON tombstones BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'ledger_changes';
END;
CREATE TRIGGER ledger_follows_phrase_tombstones_insert AFTER INSERT ON phrase_tombstones BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'ledger_changes';
END;
CREATE TRIGGER ledger_follows_phrase_tombstones_delete AFTER DELETE ON phrase_tombstones BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'ledger_changes';
END;
CREATE TRIGGER ledger_follows_owner_aliases_insert AFTER INSERT ON owner_aliases BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'ledger_changes';
END;
CREATE TRIGGER ledger_follows_owner_aliases_delete AFTER DELETE ON owner_aliases BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'ledger_changes';
END;
CREATE TRIGGER ledger_follows_pauses_insert AFTER INSERT ON pauses BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'ledger_changes';
END;
CREATE TRIGGER ledger_follows_pauses_update AFTER UPDATE ON pauses BEGIN
    UPDATE meta SET value = value + 1 WHERE name = 'ledger_changes';
END;

-- The days, counted from 1970, on which a host ran. Only these and the weeks after each make a memory older.
CREATE TABLE active_days (day INTEGER PRIMARY KEY);

-- Pages are read again, without their comments.
UPDATE pages SET stamp = 0, hash = 0 WHERE instr(text, '%%') OR text GLOB '*[^ -~' || char(10, 9) || ']*';
