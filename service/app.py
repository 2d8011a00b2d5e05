"""All that a server runs."""

from typing import TypeVar, cast

from service.accounts.feature import Accounts
from service.analysis import Analyst
from service.away import Away
from service.blocks.feature import Blocks
from service.bots.feature import Bots
from service.cosigning.feature import Cosigning
from service.declines import Declines
from service.disputes.feature import Arbitration
from service.fair_play.feature import FairPlay
from service.feature import Feature
from service.feeds.feature import Feeds
from service.leagues.feature import Leagues
from service.ledger import Ledger
from service.mail.feature import Mail
from service.metrics import Metrics
from service.moderation.feature import Moderation
from service.notices.feature import Notices
from service.personal_data import PersonalData
from service.play.feature import Gameplay
from service.profiles import Profiles
from service.push.feature import Push
from service.reports.feature import Reports
from service.rules_and_words import RulesAndWords
from service.sharing.feature import Sharing
from service.site import Site
from service.talk.feature import Talk
from service.tournaments.feature import Tournaments
from service.uptime import Uptime
from service.witness.feature import Witness
from service.word_requests.feature import WordRequests

# Features start in this order, and stop and erase in reverse. So an erased player leaves tournaments
# before surrendering games. Otherwise a surrender could start a round that pairs them again.
FEATURES: tuple[type[Feature], ...] = (
    Accounts,
    RulesAndWords,
    Ledger,
    Cosigning,
    Witness,
    Gameplay,
    Feeds,
    Bots,
    Analyst,
    Profiles,
    Arbitration,
    FairPlay,
    Moderation,
    Reports,
    Blocks,
    Tournaments,
    Leagues,
    Sharing,
    Away,
    Declines,
    WordRequests,
    Talk,
    Notices,
    Mail,
    Push,
    Uptime,
    Metrics,
)

SomeFeature = TypeVar("SomeFeature", bound=Feature)


class App:
    """One of each feature, on one site. `app[Bots]` is its `Bots`."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._features = {kind: kind(site) for kind in FEATURES}
        self._features[PersonalData] = PersonalData(site, list(self._features.values()))

    def __getitem__(self, kind: type[SomeFeature]) -> SomeFeature:
        return cast(SomeFeature, self._features[kind])

    async def start(self) -> None:
        for feature in self._features.values():
            feature.start(self.site.jobs)
        await self.site.start()  # the ledger's follower, the deadline sweep, watchers and wake-ups

    async def disconnect(self) -> None:
        for feature in reversed(self._features.values()):
            await feature.disconnect()

    async def stop(self) -> None:
        await self.site.jobs.stop()
        for feature in reversed(self._features.values()):
            await feature.stop()
