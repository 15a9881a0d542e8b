-- Times are Unix seconds. A migration that has been released is never edited: add the next one.

CREATE TABLE meta (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('tombstone_salt', randomblob(16));

-- user is '' for the owner. Records keep the scope that they came with; aliases are applied when reading.
CREATE TABLE scopes (id INTEGER PRIMARY KEY, profile TEXT NOT NULL, user TEXT NOT NULL, UNIQUE (profile, user));
CREATE TABLE owner_aliases (user TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    payload TEXT NOT NULL,
    progress TEXT,
    state TEXT NOT NULL DEFAULT 'pending', -- pending, done, failed, cancelled
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at REAL NOT NULL,
    error TEXT
);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scope_id INTEGER NOT NULL REFERENCES scopes,
    name TEXT NOT NULL, -- the agent's session id
    platform TEXT NOT NULL,
    automated INTEGER NOT NULL,
    title TEXT,
    person TEXT,
    started_at REAL NOT NULL,
    last_at REAL NOT NULL,
    message_count INTEGER NOT NULL DEFAULT 0,
    import_mark INTEGER, -- a hash of the source's state when it was last imported whole
    UNIQUE (name, scope_id)
);
CREATE INDEX sessions_by_time ON sessions (last_at);
CREATE INDEX sessions_by_title ON sessions (title) WHERE title IS NOT NULL;

-- A long text is kept once however often it is sent, as a scheduled job's prompt is.
CREATE TABLE long_texts (id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, text TEXT NOT NULL);

CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id INTEGER NOT NULL REFERENCES sessions,
    position INTEGER NOT NULL, -- the order in the session, with gaps for what an import may add
    role TEXT NOT NULL,        -- user, assistant, tool_call, tool
    opens_turn INTEGER NOT NULL,
    author TEXT,               -- a person's name or a tool's
    time REAL NOT NULL,
    match_key INTEGER NOT NULL, -- a hash of role and text, by which an import knows what is already here
    turn_id TEXT,              -- the hook's, on the first message of its turn
    hooked INTEGER NOT NULL,   -- a hook has reported it
    retracted_at REAL,         -- undone in the agent: kept, but neither shown nor recalled
    long_text_id INTEGER REFERENCES long_texts,
    text TEXT
);
CREATE INDEX messages_in_order ON messages (session_id, position);
CREATE INDEX messages_by_key ON messages (session_id, match_key);
CREATE UNIQUE INDEX messages_by_turn ON messages (session_id, turn_id) WHERE turn_id IS NOT NULL;
CREATE INDEX messages_by_long_text ON messages (long_text_id) WHERE long_text_id IS NOT NULL;

-- Everything that can be recalled. A passage never changes: a new version is a new row with a new id.
CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source INTEGER NOT NULL,    -- 0 facts, 1 fabric, 2 wiki, 3 sessions
    record_id INTEGER NOT NULL, -- what it came from
    ordinal INTEGER NOT NULL,
    thread_id INTEGER NOT NULL, -- the session or page, whose passages are each other's context
    shelf INTEGER NOT NULL,     -- 2 * scope id, plus 1 if it may be searched but never injected
    speaker INTEGER NOT NULL,   -- 0 nobody, 1 user, 2 assistant, 3 tool
    author TEXT,
    time REAL NOT NULL,
    hash INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX passages_by_record ON passages (source, record_id);
CREATE INDEX passages_by_thread ON passages (source, thread_id, shelf);
CREATE TABLE shelves (shelf INTEGER PRIMARY KEY, passages INTEGER NOT NULL);

-- Holds the analyzer's terms, each with its shelf in front, so that a scope has term statistics of its own.
CREATE VIRTUAL TABLE passage_terms USING fts5(
    terms, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '._-+#@:'"
);

-- What was forgotten, as salted hashes, so that an import or a replayed spool does not bring it back.
CREATE TABLE tombstones (digest BLOB PRIMARY KEY, forgotten_at REAL NOT NULL) WITHOUT ROWID;
CREATE TABLE phrase_tombstones (
    digest BLOB NOT NULL,
    scope_id INTEGER NOT NULL, -- 0 for every scope
    length INTEGER NOT NULL,
    filter INTEGER NOT NULL,   -- 16 bits of a rolling hash: where in a text to compare the digest
    forgotten_at REAL NOT NULL,
    PRIMARY KEY (digest, scope_id)
) WITHOUT ROWID;

CREATE TABLE traces (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,
    profile TEXT NOT NULL,
    user TEXT NOT NULL,
    session TEXT NOT NULL,
    outcome TEXT NOT NULL,
    item_count INTEGER NOT NULL,
    sources INTEGER NOT NULL,    -- a bit for each source that had a candidate
    prompt_key INTEGER NOT NULL, -- the match_key that the prompt has as a message
    prompt TEXT NOT NULL,
    detail TEXT NOT NULL         -- JSON; each candidate names its passage and record
);
CREATE INDEX traces_by_time ON traces (time);
CREATE INDEX traces_by_session ON traces (session);

-- Outlives the traces. By quarter of an hour, which adds up to a day in any time zone.
CREATE TABLE injection_counts (quarter INTEGER PRIMARY KEY, injections INTEGER NOT NULL);

-- What each of the agent's sessions has been given since it was last compacted.
CREATE TABLE session_contexts (
    profile TEXT NOT NULL,
    user TEXT NOT NULL,
    session TEXT NOT NULL,
    state TEXT NOT NULL, -- JSON of hashes and ids
    PRIMARY KEY (profile, user, session)
);

CREATE TABLE hermes_homes (
    path TEXT PRIMARY KEY,
    profile TEXT NOT NULL,
    connected INTEGER NOT NULL DEFAULT 0 -- 0 when it was only imported
);

-- Where history came from, so that `forget` can say where copies remain.
CREATE TABLE imported_files (path TEXT PRIMARY KEY) WITHOUT ROWID;
