"""How long bots rest. Their orders are resolved in the server's process, where they delay people's pages."""

import time

from flagplot.web.folder import Folder, OpenCampaign

# A bot rests for so many times what its order cost this process: longer while people are busy elsewhere.
_REST, _REST_IN_A_HALL = 5, 30
_LONGEST_REST, _LONGEST_PAUSE = 1.0, 15.0
# For so many seconds a campaign is busy after somebody acts in it, and watched after a page asks for it.
_BUSY_FOR, _WATCHED_FOR = 2.0, 10.0


class BotPacing:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._paused_until = 0.0

    def _busy_elsewhere(self, opened: OpenCampaign) -> bool:
        """A bot's own opponents are waiting for it, so they do not count."""
        since = time.monotonic() - _BUSY_FOR
        return any(
            each.last_acted > since for each in [*self._folder.campaigns.values()] if each is not opened
        )

    def rest_after(self, opened: OpenCampaign, cost: float) -> float:
        """The seconds to rest after an order. In a hall, all unwatched bots pause for longer."""
        if not self._busy_elsewhere(opened):
            return min(_REST * cost, _LONGEST_REST)
        now, rest = time.monotonic(), _REST_IN_A_HALL * cost
        self._paused_until = min(max(now, self._paused_until) + rest, now + _LONGEST_PAUSE)
        return min(rest, _LONGEST_REST)

    def is_paused(self, opened: OpenCampaign) -> bool:
        now = time.monotonic()
        watched = max(opened.last_seen, opened.last_acted) > now - _WATCHED_FOR
        return now < self._paused_until and not watched and self._busy_elsewhere(opened)
