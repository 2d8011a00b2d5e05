"""Keeps an arbiter's questions to the parties. A question decides nothing, so it is no event."""

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database, Pool
from events.store.texts import keep_text, read_texts
from games.disputes import require_may_rule
from games.refusals import WrongMoment
from games.state import Game
from projections.disputes import Question
from service.log.texts import clean_text
from service.notices.direct import tell_of_question

MOST_QUESTIONS = 20  # for each arbiter in each dispute


class TooManyQuestions(WrongMoment):
    message = "An arbiter can ask at most {most} questions in one dispute."


async def questions_in(db: Database, game: str) -> list[Question]:
    rows = await db.fetch(
        """SELECT dispute, after, at, arbiter, question FROM dispute_questions
           WHERE game = $1 ORDER BY dispute, number""",
        game,
    )
    return [Question(*row) for row in rows]


async def ask_once(
    pool: Pool, stream: str, game: Game, dispute: int, arbiter: PlayerId, typed: str, now: Instant
) -> None:
    """The same question again, with no event since, is a retry."""
    require_may_rule(game, dispute, arbiter)
    text = clean_text("question", typed)
    async with pool.acquire() as db, db.transaction():
        await db.execute("SELECT pg_advisory_xact_lock(hashtext('questions'), hashtext($1))", stream)
        earlier = [asked for asked in await questions_in(db, stream) if asked.dispute == dispute]
        own = [asked for asked in earlier if asked.arbiter == arbiter]
        unanswered = await read_texts(db, [asked.question for asked in own if asked.after == game.seq])
        if any(kept.text == text for kept in unanswered.values()):
            return
        if len(own) >= MOST_QUESTIONS:
            raise TooManyQuestions(most=MOST_QUESTIONS)
        await db.execute(
            "INSERT INTO dispute_questions VALUES ($1, $2, $3, $4, $5, $6, $7)",
            stream,
            dispute,
            len(earlier) + 1,
            game.seq,
            now,
            arbiter,
            await keep_text(db, text, arbiter),
        )
        players = [joined.player for joined in game.players]
        await tell_of_question(db, now, players, stream, game.terms.ruleset, dispute)
