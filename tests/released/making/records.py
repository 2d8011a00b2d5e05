"""Saves records as players would, with the shipped word lists, which must stay available to the verifier."""

import json

from games.rulesets import RULESETS
from tests.released.making.disputes import stamp_a_move
from tests.released.making.games import BANKED, ask_for_words, use_every_action
from tests.released.making.scene import READER
from tests.support.cosigning import until_cosigned


async def save_game_records(scene, folder):
    """Vortludo is played to its end. The others are given up, and so stay small."""
    for ruleset in RULESETS:
        table = await scene.signed_game(ruleset, READER, "Do", **BANKED)
        await use_every_action(scene, table)
        stamp = await stamp_a_move(scene, table)
        if ruleset == "vortludo":
            await table.play()
        else:
            await table.surrender(1)
        kept = {"receipts": table.receipts[::10], "stamps": [stamp]}
        await save(scene, table.path, folder / f"{ruleset}.record.json", kept)
    table = await scene.signed_game("vortludo", READER, "Do")
    await ask_for_words(scene, table)
    await table.surrender(1)
    await save(scene, table.path, folder / "allowed-words.json")


async def save(scene, path, file, kept=()):
    await until_cosigned(scene.server)
    record = await scene.server.get(f"{path}/record?witnessed=true") | dict(kept)
    file.write_text(json.dumps(record, ensure_ascii=False, separators=(",", ":")), "utf-8")
