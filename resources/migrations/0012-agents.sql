-- The program that a session was held in, such as hermes or codex. Empty if its hooks did not say.
ALTER TABLE sessions ADD COLUMN client TEXT NOT NULL DEFAULT '';
UPDATE sessions SET client = 'hermes'
WHERE import_mark IS NOT NULL OR scope_id IN (SELECT id FROM scopes WHERE profile IN (SELECT profile FROM hermes_homes));
ALTER TABLE traces ADD COLUMN client TEXT NOT NULL DEFAULT '';
ALTER TABLE traces ADD COLUMN project TEXT NOT NULL DEFAULT '';
UPDATE traces SET project = coalesce(detail ->> 'project', ''), detail = json_remove(detail, '$.project'), client = CASE
    WHEN detail ->> 'platform' = 'mcp' THEN 'mcp'
    WHEN profile IN (SELECT profile FROM hermes_homes) THEN 'hermes'
    ELSE '' END
WHERE json_valid(detail);
CREATE INDEX traces_by_origin ON traces (client, project, time, item_count);

-- What was connected before there was an everyday set of tools keeps them all. MCP clients leave no record, so for them
-- the memory's age decides.
ALTER TABLE hermes_homes ADD COLUMN all_tools INTEGER NOT NULL DEFAULT 0;
UPDATE hermes_homes SET all_tools = connected;
INSERT INTO meta SELECT 'all_tools', 1 FROM pragma_user_version WHERE user_version > 0;

-- The coding agents that are connected.
CREATE TABLE agent_homes (
    client TEXT NOT NULL,
    path TEXT NOT NULL,
    profile TEXT NOT NULL,
    created TEXT NOT NULL, -- a JSON list of the files and keys that connecting added, which disconnecting takes away
    PRIMARY KEY (client, path)
) WITHOUT ROWID;
