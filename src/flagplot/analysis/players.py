"""Who plays each side: a bot that comes with Flagplot, or one of the user's own."""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from flagplot.analysis.plans import Plan, PlanBot, split_plan
from flagplot.files.text import match
from flagplot.kernel import Bot, FlagplotError, nearest
from flagplot.kernel.game import BOT_KINDS, bot_kinds, bot_of_kind
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.words import quoted

BotChoice = str | Bot | type[Bot]


@dataclass(frozen=True)
class Player:
    """A bot in a form that can travel to a worker: a kind, `module:Class`, a file's text or an object.

    With a `plan`, it plays only as that allows.
    """

    name: str
    source: bytes | None = None
    pickled: bytes | None = None
    plan: Plan | None = None

    @property
    def label(self) -> str:
        """The bot's name, as it is typed after `--bot SIDE=`."""
        if self.plan is None:
            return self.name
        return self.plan.text if self.name == "standard" else f"{self.name}; {self.plan.text}"

    def bot(self, system: AnySystem) -> Bot:
        """A new bot. Each game has its own, so that none depends on what its worker played before."""
        bot = self._unrestricted(system)
        return bot if self.plan is None else PlanBot(self.plan, bot, system)

    def _unrestricted(self, system: AnySystem) -> Bot:
        if self.pickled is not None:
            found = pickle.loads(self.pickled)
        elif ":" not in self.name:
            return bot_of_kind(system, self.name)
        else:
            home, _, name = self.name.rpartition(":")
            found = getattr(
                import_module(home) if self.source is None else _exec_module(home, self.source), name
            )
        bot: Bot = found() if isinstance(found, type) else found
        return bot


@lru_cache(maxsize=16)
def _exec_module(path: str, source: bytes) -> ModuleType:
    module = ModuleType(f"flagplot_bot_{hashlib.sha256(source).hexdigest()[:12]}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    _allow_imports_from(Path(path).parent)
    exec(compile(source, path, "exec"), module.__dict__)
    return module


def _allow_imports_from(folder: Path) -> None:
    if str(folder.resolve()) not in sys.path:
        sys.path.append(str(folder.resolve()))


def side_named(system: AnySystem, typed: str) -> str:
    """A side's id, from its id or its name."""
    sides = system.sides()
    named = match(typed, sides.values())
    side = match(typed, sides) or next((side for side in sides if sides[side] == named), None)
    if side is None:
        raise FlagplotError(f"There is no side called {quoted(typed)}. {nearest(typed, sides)}")
    return side


def players_for(system: AnySystem, bots: Mapping[str, BotChoice], trusted: bool = True) -> dict[str, Player]:
    """A player for every side, each tried once. Unless `trusted`, only Flagplot's own bots may play."""
    sides = system.sides()
    chosen: dict[str, Player] = {}
    for typed, choice in bots.items():
        side = side_named(system, typed)
        if side in chosen:
            raise FlagplotError(f"{sides[side]} is given two bots. Keep one of them.")
        chosen[side] = _player(choice, system, trusted)
    return {side: chosen.get(side, Player("standard")) for side in sides}


def _player(choice: BotChoice, system: AnySystem, trusted: bool) -> Player:
    if trusted and isinstance(choice, str) and (planned := split_plan(choice)):
        return replace(_player(planned[0], system, trusted), plan=planned[1])
    if isinstance(choice, str) and (":" not in choice or not trusted):
        if kind := match(choice, BOT_KINDS):
            bot_of_kind(system, kind)
            return Player(kind)
        kinds = bot_kinds(system)
        own = " Name your own as FILE.py:CLASS or MODULE:CLASS." if trusted else ""
        raise FlagplotError(f"There is no bot called {quoted(choice)}. {nearest(choice, kinds)}{own}")
    name = choice if isinstance(choice, str) else getattr(choice, "__name__", type(choice).__name__)
    try:
        player = _users_bot(choice) if isinstance(choice, str) else Player(name, pickled=pickle.dumps(choice))
        play = getattr(player.bot(system), "play", None)
    except (Exception, SystemExit) as error:
        raise FlagplotError(f"The bot {name} cannot be loaded: {type(error).__name__}: {error}") from error
    try:
        inspect.signature(play).bind("sheet", "rng")  # type: ignore[arg-type]
    except TypeError:
        raise FlagplotError(f"The bot {name} needs the method play(self, sheet, rng).") from None
    return player


def _users_bot(name: str) -> Player:
    home = name.rpartition(":")[0]
    if home.lower().endswith(".py"):
        return Player(name, Path(home).expanduser().read_bytes())
    _allow_imports_from(Path())
    return Player(name)
