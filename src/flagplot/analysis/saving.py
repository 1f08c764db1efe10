"""A simulated game, played again into a campaign file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from flagplot.analysis.games import Crash, Ending, Match, describe_error, game_seed
from flagplot.analysis.odds import Source
from flagplot.analysis.players import BotChoice
from flagplot.analysis.simulation import Simulation
from flagplot.campaign import Campaign, SeatAccess
from flagplot.kernel import FlagplotError, Sheet
from flagplot.kernel.chance import FastChance
from flagplot.kernel.game import Game, play_out
from flagplot.kernel.sources import SimulatedDice


def save_game(
    file: str | Path,
    scenario: Source,
    game: int,
    *,
    seed: str | int,
    settings: Mapping[str, object] = {},
    bots: Mapping[str, BotChoice] = {},
) -> None:
    """Write one game of a study, by its number, to a new campaign file.

    A game that crashed is saved as far as it got.
    """
    if game < 1:
        raise FlagplotError(f"There is no game {game}. Games count from 1.")
    simulation = Simulation(scenario, game, seed, settings, bots)
    record(simulation.match, simulation.seed, game, Path(file))


def record(match: Match, seed: str, number: int, path: Path) -> Ending:
    """Play a game again, entering each order in a campaign, and save that."""
    own_seed, system = game_seed(seed, number), match.system
    with Campaign.in_memory(system, seed=own_seed, faces=SimulatedDice(FastChance(own_seed))) as campaign:

        def enter(game: Game[Any, Any], sheets: Sequence[Sheet[Any]]) -> None:
            sides = {seat.id: seat.side for seat in game.seats}
            for sheet in sheets:
                player = match.players.get(sides[sheet.request.seat])
                name = player.name.rpartition(":")[2] if player else "standard"
                name = f"restricted {name}" if player and player.plan else name
                access = SeatAccess(campaign, sheet.request.seat, by=f"the {name} bot")
                access.submit([line.draft for line in sheet.lines])

        try:
            ending: Ending = play_out(system, own_seed, match.bots(), watch=enter)
        except Exception as error:
            ending = Crash(number, own_seed, describe_error(error.__cause__ or error))
        if not isinstance(ending, Crash) and campaign.play.outcome != ending.outcome:
            raise FlagplotError(
                f"Game {number} ends differently when its dice are recorded, so it was not saved. "
                f"That is a fault in {system.title}."
            )
        campaign.store.save_as(path)
    return ending
