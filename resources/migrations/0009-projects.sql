-- A project, by each name that it has come under. Those with one label are one project.
CREATE TABLE projects (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scope_id INTEGER NOT NULL REFERENCES scopes,
    name TEXT NOT NULL,
    label TEXT NOT NULL,
    UNIQUE (scope_id, name)
);
-- From that message on, a session is about this project, or with 0 about none. Message 0 gives the agent's folder.
CREATE TABLE session_projects (
    session_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    project_id INTEGER NOT NULL,
    PRIMARY KEY (session_id, message_id)
) WITHOUT ROWID;
CREATE INDEX session_projects_by_project ON session_projects (project_id);
INSERT INTO projects (scope_id, name, label)
SELECT DISTINCT scope_id, project, project FROM lessons JOIN sessions ON id = session_id WHERE project != '';
INSERT INTO session_projects SELECT session_id, 0, p.id
FROM lessons JOIN sessions s ON s.id = session_id JOIN projects p ON p.scope_id = s.scope_id AND p.name = project;
ALTER TABLE lessons DROP COLUMN project;

-- The parts of a user's message in which "I" is not the user, by their offsets.
CREATE TABLE borrowed_words (
    message_id INTEGER NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL, -- not included
    voice TEXT NOT NULL,   -- pasted, pretended, bot
    PRIMARY KEY (message_id, first)
) WITHOUT ROWID;

CREATE TRIGGER marks_go_with_message AFTER DELETE ON messages BEGIN
    DELETE FROM borrowed_words WHERE message_id = old.id;
    DELETE FROM session_projects WHERE session_id = old.session_id AND message_id = old.id;
END;
CREATE TRIGGER projects_go_with_session AFTER DELETE ON sessions BEGIN
    DELETE FROM session_projects WHERE session_id = old.id;
END;

-- A fact's doubt may now also be suggestion, and its origin proposal.
ALTER TABLE facts ADD COLUMN project_id INTEGER NOT NULL DEFAULT 0; -- 0 for the person's own
ALTER TABLE facts ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;     -- from the profile
ALTER TABLE facts ADD COLUMN role TEXT;                             -- in the profile: rule, vital
CREATE INDEX facts_by_project ON facts (project_id) WHERE project_id != 0;
CREATE INDEX facts_in_profile ON facts (scope_id) WHERE role IS NOT NULL OR pinned;

-- Short hashes of a fact's words and subjects, by which a later word on the same thing finds it.
CREATE TABLE fact_keys (
    fact_id INTEGER NOT NULL,
    key INTEGER NOT NULL,
    scope_id INTEGER NOT NULL,
    revision INTEGER NOT NULL, -- the fact changes something, or has been changed
    PRIMARY KEY (fact_id, key)
) WITHOUT ROWID;
CREATE INDEX fact_keys_by_key ON fact_keys (scope_id, revision, key);

-- Facts get their keys and roles, and each copy of a long text its passages.
INSERT OR REPLACE INTO meta SELECT 'recut_messages_through', id FROM messages ORDER BY id DESC LIMIT 1;
INSERT OR REPLACE INTO meta SELECT 'recut_facts_through', id FROM facts ORDER BY id DESC LIMIT 1;

-- History is learned from again. The next import reads it again too, for its folders and voice notes.
ALTER TABLE lessons ADD COLUMN reread_through INTEGER NOT NULL DEFAULT 0; -- how far it had been read before
UPDATE lessons SET reread_through = read_through, read_through = 0, quiet_since = 0 WHERE read_through > 0;
UPDATE sessions SET import_mark = NULL;
