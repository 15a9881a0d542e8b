-- The session had this secret in clear before anything marked it as one: 1 until masking of the stored copies begins,
-- 2 while it goes on, and 3 afterwards, when only backups may still have it.
ALTER TABLE session_secrets ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
CREATE INDEX late_secrets ON session_secrets (late) WHERE late > 0;

-- A session that goes on from another, after a branch or a compaction. What was off the record there stays so.
CREATE TABLE session_parents (
    scope_id INTEGER NOT NULL,
    session TEXT NOT NULL,
    parent TEXT NOT NULL,
    PRIMARY KEY (scope_id, session)
) WITHOUT ROWID;
CREATE TRIGGER parent_goes_with_session AFTER DELETE ON sessions BEGIN
    DELETE FROM session_parents WHERE scope_id = old.scope_id AND session = old.name;
END;
