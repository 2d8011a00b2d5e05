"""Plays a move through the client that openapi-python-client made, and prints what it saw as JSON."""

import json
import secrets
import sys
from collections import Counter
from typing import TypeVar

from vortejo_client import AuthenticatedClient, Client, models
from vortejo_client.api.games import act, create_game, game_events, game_record, game_view, join_game
from vortejo_client.api.players import sign_up
from vortejo_client.api.rules_and_words import word_list

Answer = TypeVar("Answer")

URL = sys.argv[1]


def ok(answer: Answer | models.Problem | None) -> Answer:
    if answer is None or isinstance(answer, models.Problem):
        sys.exit(f"Refused: {answer}")
    return answer


def new_player(name: str) -> AuthenticatedClient:
    signed_in = ok(sign_up.sync(client=Client(URL), body=models.NewPlayer(name, "correct horse battery")))
    return AuthenticatedClient(URL, signed_in.token)


def choose(view: models.View, seat: int, words: list[str]) -> models.PlaceAction | models.SwapAction:
    """A word down from the star, or a swap of the whole rack if it holds none."""
    rack = view.seats[seat].rack
    assert isinstance(rack, list)
    letters = [tile.letter for tile in rack]
    held = Counter(letters)
    word = next((word for word in words if len(word) <= len(letters) and Counter(word) <= held), None)
    if word is None:
        return models.SwapAction(models.SwapActionType.SWAP, view.turn, letters)
    tiles = [models.TypedTile(f"H{8 + at}", letter) for at, letter in enumerate(word)]
    return models.PlaceAction(models.PlaceActionType.PLACE, view.turn, tiles)


players = [new_player("Ana"), new_player("Ben")]
created = ok(create_game.sync(client=players[0], body=models.NewGame("classic")))
for player in players:
    view = ok(join_game.sync(created.id, client=player, body=models.Joining(secrets.token_hex(32))))
words = ok(word_list.sync(created.dictionary.hash_, client=Client(URL))).upper().split()

seat, board = view.to_move, view.board
while seat is not None and not board:
    mover = players[seat]
    action = choose(ok(game_view.sync(created.id, client=mover)), seat, words)
    after = ok(act.sync(created.id, client=mover, body=action)).game
    seat, board = after.to_move, after.board

refused = act.sync(created.id, client=mover, body=models.PassAction(models.PassActionType.PASS, after.turn))
assert isinstance(refused, models.Problem)
ok(act.sync(created.id, client=mover, body=models.SurrenderAction(models.SurrenderActionType.SURRENDER)))

events = ok(game_events.sync(created.id, client=mover))
placed = [entry.event.data for entry in events.events if isinstance(entry.event, models.TilesPlacedEnvelope)]
seen = {
    "words": [scored.word for play in placed for scored in play.words],
    "refusal": refused.code,
    "view": ok(game_view.sync(created.id, client=mover)).to_dict(),
    "events": events.to_dict(),
    "record": ok(game_record.sync(created.id, client=mover)).to_dict(),
}
print(json.dumps(seen))
