-- The session had this secret in clear before anything marked it as one: 1 until masking of the stored copies begins,
-- 2 while it goes on, and 3 afterwards, when only backups may still have it.
ALTER TABLE session_secrets ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
CREATE INDEX late_secrets ON session_secrets (late) WHERE late > 0;
