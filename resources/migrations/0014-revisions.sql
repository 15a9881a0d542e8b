-- Counters by which recall knows whether what it read for an earlier prompt still holds. A passage never changes, so
-- only its removal counts. Of a fact, all counts but how often and when it was injected.
CREATE TABLE revisions (passages INTEGER NOT NULL, facts INTEGER NOT NULL);
INSERT INTO revisions VALUES (0, 0);

CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN UPDATE revisions SET passages = passages + 1; END;

CREATE TRIGGER fact_changed AFTER UPDATE OF scope_id, state, category, trust, helpful, said_by, author, origin, time,
    updated_at, reworded_at, successor_id, doubt, rival_id, content, tags, pinned, project_id, hidden, role ON facts
BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER fact_added AFTER INSERT ON facts BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER fact_removed AFTER DELETE ON facts BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER source_added AFTER INSERT ON fact_sources BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER source_changed AFTER UPDATE ON fact_sources BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER source_removed AFTER DELETE ON fact_sources BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER key_added AFTER INSERT ON fact_keys BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER key_changed AFTER UPDATE ON fact_keys BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER key_removed AFTER DELETE ON fact_keys BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER project_changed AFTER UPDATE ON projects BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER project_removed AFTER DELETE ON projects BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER borrowing_added AFTER INSERT ON borrowed_words BEGIN UPDATE revisions SET facts = facts + 1; END;
CREATE TRIGGER borrowing_removed AFTER DELETE ON borrowed_words BEGIN UPDATE revisions SET facts = facts + 1; END;
