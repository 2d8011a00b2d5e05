"""Asks Postgres what Vortejo keeps in a database, so that no list of tables has to be maintained."""

from events.store.database import Connection

# Whatever stands beside `migrations`, has the same owner, and is not an extension's.
_OURS = """
    SELECT ours.oid, ours.relname, ours.relkind
    FROM pg_class AS ours JOIN pg_class AS known USING (relnamespace, relowner)
    WHERE known.oid = to_regclass('migrations')
      AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid, deptype) = (ours.tableoid, ours.oid, 'e'))
"""


async def tables(connection: Connection) -> dict[str, list[str]]:
    """Each table with its columns, but for those that Postgres computes."""
    rows = await connection.fetch(
        f"""SELECT relname::text, array_agg(attname::text ORDER BY attnum)
            FROM ({_OURS}) AS ours JOIN pg_attribute ON attrelid = ours.oid
            WHERE relkind = 'r' AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
            GROUP BY relname ORDER BY relname"""
    )
    return {row[0]: row[1] for row in rows}


async def sequences(connection: Connection) -> dict[str, int | None]:
    """The last value of each, if it has given one."""
    rows = await connection.fetch(
        f"SELECT relname::text, pg_sequence_last_value(oid) FROM ({_OURS}) AS ours WHERE relkind = 'S'"
    )
    return {row[0]: row[1] for row in rows}


async def guards(connection: Connection) -> list[tuple[str, str]]:
    """For each foreign key and trigger, a statement that lifts it and one that puts it back as it was."""
    rows = await connection.fetch(
        f"""WITH ours AS ({_OURS})
            SELECT format('ALTER TABLE %I DROP CONSTRAINT %I', relname, conname),
                   format('ALTER TABLE %I ADD CONSTRAINT %I %s', relname, conname,
                          pg_get_constraintdef(pg_constraint.oid))
            FROM ours JOIN pg_constraint ON conrelid = ours.oid WHERE contype = 'f' AND conparentid = 0
            UNION ALL
            SELECT format('ALTER TABLE %I DISABLE TRIGGER %I', relname, tgname),
                   format('ALTER TABLE %I ENABLE %s TRIGGER %I', relname,
                          CASE tgenabled WHEN 'A' THEN 'ALWAYS' WHEN 'R' THEN 'REPLICA' END, tgname)
            FROM ours JOIN pg_trigger ON tgrelid = ours.oid WHERE NOT tgisinternal AND tgenabled <> 'D'"""
    )
    return [(row[0], row[1]) for row in rows]


async def has_been_set_up(connection: Connection) -> bool:
    return bool(await connection.fetchval("SELECT to_regclass('migrations') IS NOT NULL"))
