-- What the owner has taught from a trace.
CREATE TABLE trace_lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scope_id INTEGER NOT NULL, -- of the prompt
    kind TEXT NOT NULL,        -- irrelevant, wrong, outdated, wanted or always
    time REAL NOT NULL,
    project TEXT NOT NULL,
    session TEXT NOT NULL,
    prompt TEXT NOT NULL,
    prompt_key INTEGER NOT NULL,
    source INTEGER NOT NULL,
    record_id INTEGER NOT NULL,
    words TEXT NOT NULL,       -- of that record
    change_id INTEGER NOT NULL, -- what it did to facts, or 0
    undone INTEGER NOT NULL,
    subject TEXT NOT NULL,     -- the sentence of the prompt that the item was ranked for
    terms TEXT NOT NULL,       -- its words
    space_id INTEGER NOT NULL, -- and its vector, or 0
    scale REAL NOT NULL,
    code BLOB
);

CREATE INDEX facts_by_update ON facts (updated_at);
