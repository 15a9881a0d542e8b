-- From here on, a user's lasting statements are passages too, on the negative of their message's or fact's shelf.
-- A job cuts what is already stored in the new way. It has come as far as these ids, counting down.
INSERT INTO meta SELECT 'recut_messages_through', id FROM messages ORDER BY id DESC LIMIT 1;
INSERT INTO meta SELECT 'recut_facts_through', id FROM facts ORDER BY id DESC LIMIT 1;
INSERT INTO meta SELECT 'recut_pages_through', id FROM pages ORDER BY id DESC LIMIT 1;

-- The day that a page gives itself, in its frontmatter or its name, as YYYY-MM-DD.
ALTER TABLE pages ADD COLUMN day TEXT;
CREATE INDEX pages_by_day ON pages (day) WHERE day IS NOT NULL;

-- Of the messages with one long text, the latest that can be recalled has the passages.
CREATE INDEX messages_by_long_text_and_time ON messages (long_text_id, time) WHERE long_text_id IS NOT NULL;

-- The queue is filled again, with the replies behind all else.
DROP TRIGGER vector_goes_with_passage;
DROP TABLE embedding_queue;
DELETE FROM meta WHERE name = 'embedding_queued_through';
CREATE TABLE embedding_queue (
    refused INTEGER NOT NULL, -- the model would not take it
    early INTEGER NOT NULL,   -- it is not the assistant's
    time REAL NOT NULL,
    passage_id INTEGER NOT NULL,
    PRIMARY KEY (refused, early, time, passage_id)
) WITHOUT ROWID;
CREATE TRIGGER vector_goes_with_passage AFTER DELETE ON passages BEGIN
    INSERT INTO removed_vectors SELECT passage_id, shelf FROM vectors WHERE passage_id = old.id;
    DELETE FROM vectors WHERE passage_id = old.id;
    DELETE FROM embedding_queue
    WHERE refused IN (0, 1) AND early IN (0, 1) AND time = old.time AND passage_id = old.id;
END;
