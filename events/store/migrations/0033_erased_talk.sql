-- An account's messages go with it, and nothing then says where they were. So their readers' feeds are woken here.
-- A row that is locked is getting a new revision anyway.

CREATE FUNCTION announce_erased_messages() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    reader text;
BEGIN
    FOR reader IN
        UPDATE conversations SET revision = DEFAULT WHERE (stream, player) IN (
            SELECT stream, player FROM conversations
            WHERE stream IN (SELECT stream FROM gone WHERE text IS NOT NULL OR removed)
              AND player NOT IN (SELECT author FROM gone)
            FOR UPDATE SKIP LOCKED)
        RETURNING player
    LOOP
        PERFORM pg_notify('vortejo', 'talk database ' || reader);
    END LOOP;
    RETURN NULL;
END
$$;
CREATE TRIGGER announce AFTER DELETE ON messages REFERENCING OLD TABLE AS gone
    FOR EACH STATEMENT EXECUTE FUNCTION announce_erased_messages();
