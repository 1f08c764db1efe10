"""The host's commands: serving, creating, checking and copying campaign files."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from flagplot.cli.acting import run_bots_and_notify
from flagplot.cli.output import File, Json, ScenarioName, Sets, print_json, print_table, say
from flagplot.kernel import UMPIRE, FlagplotError, counted, listed, nearest


def serve(
    folder: Annotated[Path, typer.Argument(help="The folder of campaign files.")] = Path(),
    host: Annotated[
        str, typer.Option(help="The one address to listen on, in place of 127.0.0.1; 0.0.0.0 lets others in.")
    ] = "",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8898, or the next free.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let others on this network in.")] = False,
    address: Annotated[
        str, typer.Option(help="As --lan, with this one of the computer's addresses in players' links.")
    ] = "",
    public_url: Annotated[str, typer.Option(metavar="URL", help="The address that players' links use.")] = "",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the host's page.")] = False,
) -> None:
    """Start the referee, and print the host's link."""
    from flagplot.web.server import run

    if lan or (address and not host):
        host = "0.0.0.0"
    run(folder, host, port, public_url, not no_browser, address)


def new(
    file: File,
    scenario: ScenarioName,
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="Fix the dice: a practice game.")] = None,
    sets: Sets = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="SEAT[=KIND]",
            help="Give a seat, or a side, to a bot: standard, expert or random.",
        ),
    ] = None,
    host_plays: Annotated[
        str, typer.Option(metavar="SEAT", help="No umpire: the host plays this seat.")
    ] = "",
    dice: Annotated[str, typer.Option(help="Who rolls: referee, players or all (real dice).")] = "referee",
    no_hints: Annotated[bool, typer.Option("--no-hints", help="Forbid asking the bot for hints.")] = False,
) -> None:
    """Begin a campaign in a new file."""
    from flagplot.campaign import Campaign
    from flagplot.files import load_scenario
    from flagplot.files.scenarios.settings import parse_settings

    system = load_scenario(scenario, parse_settings(sets or ()))
    held = {seat: kind or "standard" for seat, _, kind in (each.partition("=") for each in bots or ())}
    with Campaign.create(
        file, system, seed=seed, bots=held, host_plays=host_plays, dice=dice, hints=not no_hints
    ) as campaign:
        practice = "" if seed is None else ", as a practice game"
        say(
            f"{campaign.beginning.title} has begun in {file}{practice}.",
            f"Seats: {listed(seat.id for seat in campaign.play.seats)}.",
            f"The hash of the dice's secret is {campaign.play.commitments[0]}.",
        )
        run_bots_and_notify(campaign, file)


def status(file: File, as_json: Json = False) -> None:
    """Show how a campaign stands, and who has yet to order."""
    from flagplot.campaign import Campaign
    from flagplot.campaign.seats.umpire import UmpireAccess

    with Campaign.open(file) as campaign, campaign.store.reading():
        play, beginning, entries = campaign.play, campaign.beginning, len(campaign.journal)
        batch = UmpireAccess(campaign).roll_call()
    if as_json:
        print_json(
            {
                "entries": entries,
                "finished": play.outcome is not None,
                "seats": [seat.id for seat in play.seats],
                "sides": {side: [seat.id for seat in play.seats if seat.side == side] for side in play.sides},
                "waiting": play.awaited,
                "date": play.dates[UMPIRE],
                "outcome": play.outcome,
                "title": beginning.title,
                "system": beginning.system,
                "practice": beginning.practice,
                "commitment": play.commitments[-1],
            }
        )
        return
    title = f"{beginning.title} (practice)" if beginning.practice else beginning.title
    say(f"{title}: {play.dates[UMPIRE]}, entry {entries}.")
    say(f"Seats: {listed(seat.id for seat in play.seats)}.", "")
    if play.outcome:
        say(f"The campaign is over. {play.outcome.text}")
    elif play.wanted:
        say(f"A real roll is wanted of {play.wanted.seat}.")
    else:
        print_table(
            ["Seat", "Wanted", "So far"], [(each.seat.id, each.title, each.standing) for each in batch]
        )


def autoplay(
    file: File,
    entries: Annotated[int | None, typer.Option(min=0, metavar="N", help="Stop after adding N.")] = None,
    bot: Annotated[str, typer.Option(metavar="KIND", help="standard, expert or random.")] = "standard",
) -> None:
    """Let bots take every seat, to the end or for so many entries."""
    from flagplot import campaign as campaigns

    with campaigns.Campaign.open(file) as campaign:
        added, play = campaigns.autoplay(campaign, bot=bot, entries=entries), campaign.play
    ending = f"The campaign is over. {play.outcome.text}" if play.outcome else f"It is {play.dates[UMPIRE]}."
    say(f"Added {counted(added, 'entry', 'entries')}. {ending}")


def verify(file: File, as_json: Json = False) -> None:
    """Check that nothing in a campaign has been altered, and that every roll is honest."""
    from flagplot import campaign as campaigns

    with campaigns.Campaign.open(file) as campaign:
        audit = campaigns.verify(campaign)
    if as_json:
        print_json(audit)
    else:
        say(f"{file} is sound. {audit.summary}", f"The last entry's hash is {audit.last_hash}.")


def backup(file: File, copy: Annotated[Path, typer.Argument(help="A new file.")]) -> None:
    """Copy a campaign safely, even while it is being played."""
    from flagplot.campaign import Campaign

    with Campaign.open(file) as campaign:
        campaign.store.save_as(copy)
    say(f"Copied {file} to {copy}.")


def rules(
    scenario: ScenarioName, number: Annotated[str, typer.Argument(help="A rule, such as CA7.")] = ""
) -> None:
    """Explain a scenario's rules, or one of them."""
    from flagplot.files import load_scenario
    from flagplot.kernel.rulebook import rulebook

    system = load_scenario(scenario)
    book = rulebook(type(system), system.rule_figures())
    if number and number.upper() not in book:
        raise FlagplotError(f"There is no rule {number}. {nearest(number, book)}")
    for rule in [book[number.upper()]] if number else [each for each in book.values() if not each.is_part]:
        say(f"{rule.number} {rule.text.replace('**', '').strip()}", "")


COMMANDS: list[Callable[..., None]] = [serve, new, status, autoplay, verify, backup, rules]
