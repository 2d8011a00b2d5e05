"""Damages stored events, as a superuser or a failing disk could."""

DELETE = "DELETE FROM events"


def replacing(column, old, new):
    changed = f"regexp_replace(convert_from({column}, 'UTF8'), '{old}', '{new}')"
    return setting(column, f"convert_to({changed}, 'UTF8')")


def setting(column, value):
    return f"UPDATE events SET {column} = {value}"


GARBLED = setting("body", r"'\x7b22ff00'")
BACKDATED = replacing("body", '"at":"2026', '"at":"2025')
OTHER_TILE = replacing("opened", r'"tiles":\["[^"]+"', '"tiles":["no such tile"')


async def damage(db, stream, seq, change):
    """`change` is a statement with no WHERE, and must change something."""
    rows = "SELECT array_agg(events::text ORDER BY seq) FROM events"
    before = await db.fetchval(rows)
    await db.execute("ALTER TABLE events DISABLE TRIGGER append_only")
    await db.execute(f"{change} WHERE stream = $1 AND seq = $2", stream, seq)
    assert await db.fetchval(rows) != before
