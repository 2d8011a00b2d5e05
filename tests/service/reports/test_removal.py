"""A statement that a moderator has removed: what goes, what stays, and what a backup keeps."""

import json

from events.cosignatures import stamp_text
from service.backup.archive import open_backup
from service.backup.restore import restore
from service.backup.save import back_up
from tests.support.commands import run
from tests.support.cosigning import small_witness
from tests.support.disputes import dispute
from tests.support.moderation import act, appoint_moderator, logged
from tests.support.postgres import fresh_database
from tests.support.records import hashed
from tests.support.signing import start_signed_game


async def test_a_removed_statement_leaves_its_stamps_and_a_sound_record_also_after_a_restore(
    start_server, clock, cluster_url, database_url, key_file, tmp_path
):
    async with small_witness(clock) as witness, fresh_database(cluster_url) as empty_url:
        server = await start_server(witnesses=(witness.at,))
        mira, table = await appoint_moderator(server, "Mira"), await start_signed_game(server)
        author, reader = table.players
        receipt = (await table.surrender(0))["receipt"]
        note = stamp_text(hashed(receipt))
        stamps = [{"of": receipt, "stamp": f"{note}\n{witness.cosigner.line(note, clock.now)}"}]
        path, opened = await dispute(table, "record", statement="You fool.", stamps=stamps)
        text_hash = opened["statements"][0]["statement"]["hash"]

        await reader.post(
            "/reports", {"about": "text", "game": table.id, "text": text_hash, "comment": "Rude."}
        )
        await reader.post("/reports", {"about": "player", "player": author.id, "comment": "Rude."})
        await reader.post(f"/me/blocks/{author.id}")
        await mira.post(
            "/reports/1/close", {"outcome": "acted", "reason": "No insults.", "remove_text": True}
        )
        await server.sign_up("Pest")
        (await act(mira, "rename", "Pest", name="Petro")).ok()
        (await act(mira, "suspend", "Petro", "Spam.")).ok()
        await mira.post("/moderation/invitations", {"reason": "A class."})
        paths = "/moderation/log", "/moderation/invitations", "/moderation/players/Pest"
        moderated = [await mira.get(each) for each in paths]
        await back_up(database_url, key_file, tmp_path / "backup")
        with open_backup(tmp_path / "backup") as backup:
            await restore(empty_url, key_file, backup)
        restored = await start_server(database_url=empty_url, witnesses=(witness.at,))
        author, reader, mira = (player.on(restored) for player in (author, reader, mira))

        assert [await mira.get(each) for each in paths] == moderated
        assert ("Mira", "suspended", "Petro", "Spam.") in await logged(mira)

        shown, export = await reader.get(path), await author.get("/me/export")
        statement = shown["statements"][0]["statement"]
        flags = {"erased": False, "altered": False, "removed": True}
        assert statement == {"hash": text_hash, "text": None, "salt": None, **flags}
        assert (shown["stamps"], len(export["stamps"]), export["removed_texts"]) == (stamps, 1, [text_hash])
        (tmp_path / "game.json").write_text(json.dumps(await restored.get(f"{table.path}/record")))
        assert run("verify", tmp_path / "game.json").exit_code == 0

        await reader.post("/reports", {"about": "name", "player": author.id, "comment": "Rude."})
        assert [report["id"] for report in (await mira.get("/reports"))["reports"]] == [2, 3]
        assert len((await reader.get("/me/blocks"))["blocks"]) == 1
        await restored.stop()
