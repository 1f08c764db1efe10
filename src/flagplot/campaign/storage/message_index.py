"""Who wrote each stored message to whom, kept in memory so that a page need not read them all."""

from msgspec import Struct

from flagplot.campaign.storage.store import Store
from flagplot.kernel import Audience


class _Route(Struct):
    sender: str
    to: Audience


class MessageIndex:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._last: tuple[int, str] = (0, "")
        self._routes: dict[tuple[str, Audience], list[int]] = {}

    def by_route(self) -> dict[tuple[str, Audience], list[int]]:
        """The messages' numbers by sender and audience. Only those added since the last call are read."""
        store = self._store
        with store.reading():
            rows = store.rows("SELECT * FROM messages WHERE number >= ? ORDER BY number", self._last[0])
            if self._last[0] and rows[:1] != [self._last]:
                # A restore has renumbered them, or a write was rolled back.
                self._last, self._routes = (0, ""), {}
                return self.by_route()
            added: dict[tuple[str, Audience], list[int]] = {}
            for number, body in rows:
                if number > self._last[0]:
                    route = store.decode(body, _Route)
                    added.setdefault((route.sender, route.to), []).append(number)
            if added:
                # A new dictionary, since other threads may be going through the old one.
                self._routes = self._routes | {key: self._routes.get(key, []) + added[key] for key in added}
                self._last = rows[-1]
            return self._routes
