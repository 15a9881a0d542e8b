-- Each embedding model that has been used. Vectors of two spaces are never compared.
CREATE TABLE vector_spaces (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    calibration TEXT NOT NULL,          -- JSON: its fingerprint, centres and scale
    vectors INTEGER NOT NULL DEFAULT 0,
    epoch INTEGER NOT NULL              -- raised each time that it is taken into use; the highest is the current one
);

-- At most one for each passage: a new model's vector takes the old one's place. Back ends copy them in order of id.
CREATE TABLE vectors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    passage_id INTEGER NOT NULL UNIQUE,
    shelf INTEGER NOT NULL,
    space INTEGER NOT NULL REFERENCES vector_spaces,
    scale REAL NOT NULL,
    code BLOB NOT NULL -- a signed byte for each dimension; times scale, the centred vector of length 1
);

-- Passages that wait for a vector. It is filled up to the passage in meta's embedding_queued_through.
CREATE TABLE embedding_queue (
    refused INTEGER NOT NULL, -- the model would not take it
    time REAL NOT NULL,
    passage_id INTEGER NOT NULL,
    PRIMARY KEY (refused, time, passage_id)
) WITHOUT ROWID;

-- Vectors that are gone from here, until the back end has dropped them too.
CREATE TABLE removed_vectors (passage_id INTEGER PRIMARY KEY, shelf INTEGER NOT NULL);

-- Our collections on Qdrant servers. One that is no longer used stays here until its server has deleted it.
CREATE TABLE qdrant_collections (
    name TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    epoch INTEGER,                  -- null once it is no longer used
    copied_through INTEGER NOT NULL -- an id in vectors
) WITHOUT ROWID;

CREATE TRIGGER vector_goes_with_passage AFTER DELETE ON passages BEGIN
    INSERT INTO removed_vectors SELECT passage_id, shelf FROM vectors WHERE passage_id = old.id;
    DELETE FROM vectors WHERE passage_id = old.id;
    DELETE FROM embedding_queue WHERE refused IN (0, 1) AND time = old.time AND passage_id = old.id;
END;
CREATE TRIGGER vector_counted AFTER INSERT ON vectors BEGIN
    UPDATE vector_spaces SET vectors = vectors + 1 WHERE id = new.space;
END;
CREATE TRIGGER vector_uncounted AFTER DELETE ON vectors BEGIN
    UPDATE vector_spaces SET vectors = vectors - 1 WHERE id = old.space;
END;
