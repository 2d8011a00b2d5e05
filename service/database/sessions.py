"""Opens sessions that behave the same whatever the defaults of the server, the database or the role."""

from functools import partial

from service.database.pooler import require_own_session
from service.database.standby import NeverCancelling
from service.database.url import DatabaseUrl

# Sent as statements, since a pooler refuses settings that come with the request to connect. The first is for
# a standby, which runs no serializable query. We bound our own waits, and a migration, a rebuild or an idle
# listener may rightly take long. A timeout whose source is `client` was asked for in the URL, and stays.
_SETTINGS = """
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    SET default_transaction_isolation = 'read committed';
    SET TimeZone = 'UTC';
    SET client_min_messages = warning;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SELECT set_config(name, '0', false) FROM pg_settings
    WHERE source <> 'client' AND name IN ('statement_timeout', 'lock_timeout', 'transaction_timeout',
                                          'idle_session_timeout', 'idle_in_transaction_session_timeout')
"""


class Sessions:
    def __init__(self, url: DatabaseUrl) -> None:
        self._url = url
        self._unshared: set[frozenset[str]] = set()  # hosts that have been seen to give sessions of our own

    async def open(self, hosts: list[str], role: str | None = None) -> NeverCancelling:
        connect = partial(self._url.connect, hosts, role)
        connection = await connect()
        try:
            if frozenset(hosts) not in self._unshared:
                await require_own_session(connection, connect)
                self._unshared.add(frozenset(hosts))
            await connection.execute(_SETTINGS)
        except BaseException:
            connection.terminate()
            raise
        return connection
