-- The announcement names the account, so that servers forget only what they remember of that one.
CREATE OR REPLACE FUNCTION announce_account_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_TABLE_NAME = 'players' THEN
        PERFORM pg_notify('vortejo', 'accounts database ' || OLD.id);
    ELSE
        PERFORM pg_notify('vortejo', 'accounts database ' || OLD.player);
    END IF;
    RETURN NULL;
END
$$;
