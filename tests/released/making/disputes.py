"""Disputes and arbiters' cases, with stamps, questions, withdrawals and each kind of ruling."""

from events.cosignatures import stamp_text
from games.arbiters import Grant, Revoke
from service.disputes.feature import Arbitration
from tests.released.making.scene import EO, READER
from tests.support.api import eventually, start_game
from tests.support.disputes import dispute
from tests.support.records import hashed
from tests.support.signing import exact_form, to_stamp


async def appoint_arbiters(scene):
    office = scene.server.app[Arbitration].arbiters
    arbiter, former = await scene.sign_up("Arbiter"), await scene.sign_up("Former arbiter")
    for change in Grant(arbiter.id), Grant(former.id), Revoke(former.id):
        await office.change(change)
    scene.read_later("/arbiters")


async def stamp_a_move(scene, table):
    """The mover signs a move that is never sent, and the witness stamps it."""
    seat, action = await table.good_action()
    form = exact_form(action)
    signed = await scene.signed(table.players[seat].name, table.path, form)
    of = to_stamp(form, signed["signed"])
    text = stamp_text(hashed(of))
    return {"of": of, "stamp": f"{text}\n{scene.witness.cosigner.line(text, scene.clock())}"}


async def dispute_in_first_format(scene):
    table = scene.keep(await start_game(scene.server, players=scene.named(READER, "Bo"), dictionary=EO))
    await table.play(3)
    await table.surrender(0)
    ruled, _ = await dispute(table)
    await table.players[1].post(f"{ruled}/statements", {"statement": "Ĝi estis ĝusta."})
    ruling = {"outcome": "changed", "winners": [0], "reason": "A slip."}
    await scene["Arbiter"].post(f"{ruled}/ruling", ruling)
    withdrawn, _ = await dispute(table, "word", seat=1)
    await table.players[1].post(f"{withdrawn}/withdraw", {})
    scene.read_later(ruled, withdrawn)


async def dispute_with_stamps(scene):
    table = scene.keep(await scene.signed_game("vortludo", READER, "Cy", dictionary=EO))
    arbiter = scene["Arbiter"]
    await table.play(4)
    stamp, (seat, other) = await stamp_a_move(scene, table), await table.movers()
    await table.surrender(seat)
    ruled, _ = await dispute(table, "signature", seat, stamps=[stamp])
    await arbiter.post(f"{ruled}/questions", {"question": "On which device?"})
    await arbiter.post(f"{ruled}/ruling", {"outcome": "stands", "reason": "The key is theirs."})
    await table.players[other].post(f"{ruled}/statements", {"statement": "Dankon.", "appeal": False})
    withdrawn, _ = await dispute(table, "conduct", other)
    await table.players[other].post(f"{withdrawn}/withdraw", {"statement": "Pardonu."})
    case = await arbiter.post(f"{table.path}/cases", {"player": "Cy", "reason": "Too good to be true."})
    scene.read_later(ruled, withdrawn, f"{table.path}/disputes/{case['id']}")
    scene.read_later("/disputes", by="Arbiter")

    async def is_counted():
        return not (await arbiter.get("/players/Cy/fair-play"))["uncounted"]["waiting"]

    await table.players[0].get(f"{table.path}/analysis")
    await eventually(is_counted, 300)
