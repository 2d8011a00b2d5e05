"""What the kinds of notice can say that cover several items of news each."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import Struct

NewsKind: TypeAlias = Literal[
    "invitation_declined",
    "time_given",
    "round_started",
    "tournament_news",
    "league_news",
    "entrants_changed",
    "organiser_news",
    "word_request",
]
NewsItem: TypeAlias = Literal[
    "game_declined",
    "tournament_declined",
    "to_you",
    "to_another",
    "in_every_game",
    "opponent_away",
    "started",
    "started_paired",
    "started_bye",
    "started_together",
    "paired",
    "bye",
    "walkover",
    "extra_rounds",
    "rescheduled",
    "unscheduled",
    "postponed",
    "outage_given_back",
    "uninvited",
    "removed",
    "suspended",
    "disqualified",
    "annulled",
    "decided",
    "decided_won",
    "decided_drawn",
    "decided_lost",
    "decided_several",
    "forfeit_won",
    "forfeit_lost",
    "cancelled",
    "too_few",
    "ended",
    "won",
    "shared",
    "placed",
    "now_won",
    "now_shared",
    "now_placed",
    "league_invited",
    "season_started",
    "season_joined",
    "promoted",
    "relegated",
    "stayed",
    "left_out",
    "sign_up_open",
    "season_moved",
    "season_too_few",
    "season_too_late",
    "barred",
    "sign_up_dropped",
    "league_closed",
    "signed_up",
    "signed_off",
    "member_dropped",
    "entered",
    "withdrew",
    "entrant_removed",
    "entrant_suspended",
    "entrant_disqualified",
    "appointed",
    "dismissed",
    "handed_over",
    "organisers_changed",
    "timed_out",
    "on_bank",
    "held_up",
    "entrant_away",
    "game_disputed",
    "dispute_dropped",
    "ruled_stands",
    "ruled_changed",
    "ruled_void",
    "word_asked",
    "word_for_arbiter",
    "word_allowed",
    "word_declined",
]

# Mail is counted by kind. What others can repeat at will stops early, which leaves room for what matters.
_FEW, _SOME, _MANY = 5, 10, 20


class Phrasing(Struct, frozen=True):
    """As in `projections.notices.Wording`."""

    subject: str
    sentence: str
    mails_an_hour: int = _MANY


_DECLINED = "Your invitation is declined"
_GIVEN = "Time has been given"
_STARTED = "A tournament has started"
_ROUND = "A round has started"
_MOVED = "A tournament's start has moved"
_POSTPONED = "A time limit is postponed"
_REMOVED = "You are out of a tournament"
_DECIDED = "An unfinished game has been decided"
_CANCELLED = "A tournament is cancelled"
_ENDED = "A tournament is over"
_REPLACED = "Your place has changed"
_LEFT = "An entrant is out"
_SEASON = "A season has started"
_PUT_OFF = "A season is put off"
_ASKED = "A word has been asked for"
_STALLED = "A game has stalled"
_RULED = "A tournament's game has been ruled on"

_BY_SCORE = "Time is up in {title}, and your unfinished game against {people} counts as "
_LATER = " by {time}. Unfinished games are now decided at {deadline}."
_BEGUN = "Season {season} of {title} has started. "
_AHEAD = " You play {people}. Sign-up for the next season is open."
_NEW_DATES = " It waits for an organiser to set new dates."
_RULING = "An arbiter has ruled on the game between {people} in {title}: "
_IN_YOUR_GAME = " the word {word} in your game of {ruleset}."
_CHANGED = "The final standings of {title} have changed. "

PHRASINGS: Mapping[NewsKind, Mapping[NewsItem, Phrasing]] = {
    "invitation_declined": {
        "game_declined": Phrasing(
            _DECLINED, "{people} has declined your invitation to a game of {ruleset}.", _SOME
        ),
        "tournament_declined": Phrasing(_DECLINED, "{people} has declined the invitation to {title}.", _SOME),
    },
    "time_given": {
        "to_you": Phrasing(
            _GIVEN, "{by} has added {time} to your bank in your game of {ruleset} against {people}.", _FEW
        ),
        "to_another": Phrasing(
            _GIVEN, "{by} has added {time} to the bank of {people}, in your game of {ruleset}.", _FEW
        ),
        "in_every_game": Phrasing(
            _GIVEN, "{by} has added {time} to your bank in each of your games in {title}.", _SOME
        ),
        "opponent_away": Phrasing(
            "An opponent is away",
            "{people} is away until {deadline}. You can give them time in your game.",
            _FEW,
        ),
    },
    "round_started": {
        "started": Phrasing(_STARTED, "{title} has started.", _SOME),
        "started_paired": Phrasing(_STARTED, "{title} has started. In round 1 you play {people}."),
        "started_bye": Phrasing(_STARTED, "{title} has started. In round 1 you have a bye."),
        "started_together": Phrasing(
            _STARTED, "{title} has started, with all its rounds at once. You play {people}."
        ),
        "paired": Phrasing(_ROUND, "Round {round} of {title} has started. You play {people}."),
        "bye": Phrasing(_ROUND, "Round {round} of {title} has started. You have a bye."),
        "walkover": Phrasing(
            _ROUND, "Round {round} of {title} has started. You have a walkover, since {people} left."
        ),
        "extra_rounds": Phrasing(_ROUND, "{title} has extra games after a late entry. You play {people}."),
    },
    "tournament_news": {
        "rescheduled": Phrasing(_MOVED, "{title} now starts at {starts}.", _FEW),
        "unscheduled": Phrasing(_MOVED, "{title} now has no start time. Its organiser will start it.", _FEW),
        "postponed": Phrasing(_POSTPONED, "{by} has postponed the time limit in {title}" + _LATER, _SOME),
        "outage_given_back": Phrasing(
            _POSTPONED, "After an outage, the time limit in {title} is postponed" + _LATER
        ),
        "uninvited": Phrasing(
            "An invitation is taken back", "{by} has taken back your invitation to {title}.", _FEW
        ),
        "removed": Phrasing(_REMOVED, "{by} has removed you from {title}."),
        "suspended": Phrasing(_REMOVED, "You were removed from {title}, since your account was suspended."),
        "disqualified": Phrasing(
            _REMOVED, "You are disqualified from {title}, which annuls your results. Reason: {reason}"
        ),
        "annulled": Phrasing(
            "An opponent is disqualified",
            "{people} is disqualified from {title}, which annuls your games against them in the standings.",
        ),
        "decided": Phrasing(
            _DECIDED, "The standings of {title} no longer wait for your play against {people}."
        ),
        "decided_won": Phrasing(_DECIDED, _BY_SCORE + "a win, by its score."),
        "decided_drawn": Phrasing(_DECIDED, _BY_SCORE + "a draw, by its score."),
        "decided_lost": Phrasing(_DECIDED, _BY_SCORE + "a loss, by its score."),
        "decided_several": Phrasing(
            "Unfinished games have been decided",
            "Time is up in {title}, and your unfinished games count by their scores: "
            "{tally.won} won, {tally.drawn} drawn and {tally.lost} lost.",
        ),
        "forfeit_won": Phrasing(
            _DECIDED, "{people} is out of {title}, and forfeits to you in the standings."
        ),
        "forfeit_lost": Phrasing(
            _DECIDED, "You are out of {title}, and forfeit to {people} in the standings."
        ),
        "cancelled": Phrasing(_CANCELLED, "{title} has been cancelled by its organiser, {by}.", _SOME),
        "too_few": Phrasing(_CANCELLED, "{title} is cancelled, since fewer than two had entered.", _SOME),
        "ended": Phrasing(_ENDED, "{title} is over."),
        "won": Phrasing(_ENDED, "{title} is over. You won it."),
        "shared": Phrasing(_ENDED, "{title} is over. You are a joint winner."),
        "placed": Phrasing(_ENDED, "{title} is over. Your place is {place} of {entrants}."),
        "now_won": Phrasing(_REPLACED, _CHANGED + "You are now its winner."),
        "now_shared": Phrasing(_REPLACED, _CHANGED + "You are now a joint winner."),
        "now_placed": Phrasing(_REPLACED, _CHANGED + "Your place is now {place} of {entrants}."),
    },
    "league_news": {
        "league_invited": Phrasing(
            "You are invited to a league", "{by} invites you to the league {title}.", _FEW
        ),
        "season_started": Phrasing(_SEASON, _BEGUN + "Sign-up for the next is open."),
        "season_joined": Phrasing(_SEASON, _BEGUN + "You are in division {division}." + _AHEAD),
        "promoted": Phrasing(
            "You are promoted", _BEGUN + "You are promoted to division {division}." + _AHEAD
        ),
        "relegated": Phrasing(_SEASON, _BEGUN + "You are relegated to division {division}." + _AHEAD),
        "stayed": Phrasing(_SEASON, _BEGUN + "You stay in division {division}." + _AHEAD),
        "left_out": Phrasing(
            _SEASON, _BEGUN + "You are left out, since you were not signed up. Sign-up for the next is open."
        ),
        "sign_up_open": Phrasing(
            "Sign up for the next season",
            "Sign-up for season {season} of {title} is open. Only those who sign up keep their place.",
        ),
        "season_moved": Phrasing(
            "A season's start has moved", "Season {season} of {title} now starts at {starts}.", _FEW
        ),
        "season_too_few": Phrasing(
            _PUT_OFF,
            "Season {season} of {title} is put off: fewer than two had signed up." + _NEW_DATES,
            _SOME,
        ),
        "season_too_late": Phrasing(
            _PUT_OFF, "Season {season} of {title} is put off: it could not start in time." + _NEW_DATES, _SOME
        ),
        "barred": Phrasing(
            "You are out of a league", "{by} has removed you from {title}, from season {season} on.", _SOME
        ),
        "sign_up_dropped": Phrasing(
            "Your sign-up is taken back",
            "Your sign-up for season {season} of {title} was taken back, since your account was suspended.",
        ),
        "league_closed": Phrasing(
            "A league is closed", "{by} has closed {title}. No further season will start.", _SOME
        ),
    },
    "entrants_changed": {
        "signed_up": Phrasing(
            "A new sign-up", "{people} has signed up for season {season} of {title}.", _FEW
        ),
        "signed_off": Phrasing(_LEFT, "{people} has withdrawn from season {season} of {title}.", _SOME),
        "member_dropped": Phrasing(
            _LEFT,
            "{people} is out of season {season} of {title}, since their account is suspended or erased.",
        ),
        "entered": Phrasing("A new entrant", "{people} has entered {title}.", _FEW),
        "withdrew": Phrasing(_LEFT, "{people} has withdrawn from {title}.", _SOME),
        "entrant_removed": Phrasing(_LEFT, "{by} has removed {people} from {title}.", _SOME),
        "entrant_suspended": Phrasing(
            _LEFT, "{people} was removed from {title}, since their account is suspended."
        ),
        "entrant_disqualified": Phrasing(
            _LEFT, "{by} has disqualified {people} from {title}. Reason: {reason}"
        ),
    },
    "organiser_news": {
        "appointed": Phrasing("You are a co-organiser", "You are now a co-organiser of {title}.", _FEW),
        "dismissed": Phrasing(
            "You are no longer an organiser", "You are no longer an organiser of {title}.", _FEW
        ),
        "handed_over": Phrasing("You are in charge", "{title} has been handed over to you.", _SOME),
        "organisers_changed": Phrasing(
            "The organisers have changed", "{title} is now run by {people}.", _FEW
        ),
        "timed_out": Phrasing(_STALLED, "{people} has lost a game in {title} by running out of time.", _SOME),
        "on_bank": Phrasing(
            _STALLED, "A game in {title} has stalled: {people} is past the time for a move.", _SOME
        ),
        "held_up": Phrasing(_STALLED, "{title} has stalled: it waits for {people} to finish playing."),
        "entrant_away": Phrasing(
            "An entrant is away",
            "{people}, who plays in {title}, is away until {deadline}. "
            "Their clock runs unless they are given time.",
            _SOME,
        ),
        "game_disputed": Phrasing(
            "A tournament's game is disputed",
            "The game between {people} in {title} waits for an arbiter's ruling.",
            _SOME,
        ),
        "dispute_dropped": Phrasing(
            "A dispute or appeal has been withdrawn",
            "A dispute or appeal about the game between {people} in {title} has been withdrawn.",
            _SOME,
        ),
        "ruled_stands": Phrasing(_RULED, _RULING + "the result stands."),
        "ruled_changed": Phrasing(_RULED, _RULING + "the result is changed."),
        "ruled_void": Phrasing(_RULED, _RULING + "the game is void."),
    },
    "word_request": {
        "word_asked": Phrasing(_ASKED, "{by} has asked for" + _IN_YOUR_GAME, _FEW),
        "word_for_arbiter": Phrasing(
            _ASKED, "{by} has asked for the word {word} at {ruleset}. Only an arbiter can allow it.", _FEW
        ),
        "word_allowed": Phrasing("A word is allowed", "{by} has allowed" + _IN_YOUR_GAME, _SOME),
        "word_declined": Phrasing("A word is not allowed", "{by} has said no to" + _IN_YOUR_GAME, _SOME),
    },
}

KIND_OF: Mapping[NewsItem, NewsKind] = {item: kind for kind, items in PHRASINGS.items() for item in items}
