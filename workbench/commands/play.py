"""`rulewright play`"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from rulewright.dsl import CallError, ContentError, check_game, read_game_files
from rulewright.dsl.diagnostics import Faults, printable
from rulewright.dsl.model.kinship import why_another_game
from rulewright.dsl.reading.files import house_rules_of, read_source
from rulewright.dsl.reading.yaml_tree import read_yaml
from rulewright.engine import Game, Match, RecordError, carry_on, load_game, play_on
from rulewright.engine.match.saves import Misfit
from rulewright.workbench.commands.arguments import (
    players_option,
    seed_option,
    set_option,
    with_option,
)
from rulewright.workbench.console.fault_display import show_diagnostics
from rulewright.workbench.games import bundled_games, find_game, settings_from
from rulewright.workbench.play.edits import breach_in_words, misfit_in_words
from rulewright.workbench.play.results import result_in_words, stopped_at_limit, title_of
from rulewright.workbench.play.saves import DamagedSave, Saves, open_save
from rulewright.workbench.play.seating import PERSON, fill_seats, needs_learning, players_implied, read_seats
from rulewright.workbench.play.terminal.screen import Screen
from rulewright.workbench.play.terminal.session import Session
from rulewright.workbench.play.terminal.standings import variation_lines
from rulewright.workbench.play.turns import play_until_asked
from rulewright.workbench.process.interrupting import INTERRUPTED, rescuing
from rulewright.workbench.training.strength import strength_of
from rulewright.workbench.training.trainers import shown_trainer

FILE = click.Path(path_type=Path, dir_okay=False)


@click.command()
@click.argument("game", required=False)
@click.option(
    "--seats", metavar="WHO,WHO", help="Who takes each seat: human, learned, guided, random or search."
)
@click.option("--bot-file", type=FILE, help="Use this learned bot as it is, and train none.")
@players_option
@seed_option
@with_option
@set_option
@click.option(
    "--resume", type=FILE, help="Carry on a saved match. With GAME, under that game's present files."
)
@click.option(
    "--from-now", is_flag=True, help="With GAME and --resume, keep the position and replay nothing."
)
@click.option("--save", "save_as", type=FILE, help="Save the match there when play stops.")
def play(
    game: str | None,
    seats: str | None,
    bot_file: Path | None,
    players: int | None,
    seed: int | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    resume: Path | None,
    from_now: bool,
    save_as: Path | None,
) -> None:
    """Play in the terminal, with any mix of people and bots.

    GAME can also be a saved match. By default you take seat 1, and learned bots the rest.
    """
    if game and not resume and game.lower().endswith(".json") and not Path(game).is_dir():
        resume, game = Path(game), None
    folder = find_game(game) if game else None
    if from_now and not (folder and resume):
        raise CallError("--from-now needs a GAME, and a match to --resume under its files.")
    named = [] if seats is None else read_seats(seats)
    if resume:
        if players is not None or seed is not None or given_settings:
            raise CallError("A saved match keeps its own players, seed and options.")
        match = open_save(resume)
    elif folder:
        rules = load_game(folder, house_rules)
        players = players_implied(named, rules.player_counts) if players is None else players
        match = rules.start(players, seed, settings_from(given_settings, rules.checked.manifest))
    else:
        raise CallError("Name a game to play, or a saved match to resume.")

    saves = Saves(folder.resolve().name if folder else match.game.name, save_as)
    if resume:
        saves.note(match, resume)
        match = _under_present_files(match, folder, house_rules, from_now)
        match.game.folder = folder or _folder_of(match.game)
    match.make_strict()
    if save_as and not saves.is_own(save_as):
        raise CallError(f"{save_as} is there already, and is not this match's save. Choose another name.")
    session = Session(Screen(), match, fill_seats(named, match.seats), saves, bot_file)
    if session.given_bot:
        match.game.use_bot(session.given_bot, match.settings)
    if PERSON not in session.controllers and needs_learning(session.controllers, match.players):
        _wait_for_bot(match)
    with _nothing_lost(session, game):
        _introduce(session, seed)
        if PERSON in session.controllers:
            session.play()
        else:
            _watch_bots(session, seed)
        session.save_as_wanted()
    session.saves.stop_keeping()


def _under_present_files(
    match: Match, folder: Path | None, house_rules: tuple[str, ...], from_now: bool
) -> Match:
    """The match keeps its house rules, as the folder now has them, or else as they were saved."""
    if folder is None:
        if house_rules:
            raise CallError("To add a house rule to a saved match, name the GAME too.")
        return match
    saved = match.game.checked.files.house_rules
    given = {Path(rule).stem for rule in house_rules}
    kept = [name for name in saved if name in house_rules_of(folder) and name not in given]
    files = read_game_files(folder, [*kept, *house_rules])
    edited = Game(check_game(replace(files, house_rules=saved | files.house_rules)))
    try:
        # One that has already played on through an edit would not be the same match if it were replayed.
        if not (from_now or match.earlier):
            return carry_on(match, edited)
        revised = play_on(match, edited)
    except RecordError as error:
        why = why_another_game(match.game.checked, edited.checked)
        if isinstance(error, Misfit) and not why:
            ways = "Add --from-now to keep the position, or leave out GAME to carry on under the saved rules."
            raise DamagedSave(
                f"The saved match does not fit the rules. {misfit_in_words(match, edited, error, None)} {ways}"
            ) from error
        raise DamagedSave(f"{why or error} Leave out GAME to carry on under the saved rules.") from error
    if breach := breach_in_words(revised):
        replaying = "" if match.earlier else ", or --from-now to replay the match from its start"
        ways = f"The rules may fail on it. Leave out GAME to carry on under the saved rules{replaying}."
        click.echo(printable(f"{revised.changes} {breach} {ways}".strip()), err=True)
    return revised


def _folder_of(game: Game) -> Path | None:
    """A save names no folder, so its bot is sought in a game of its name: here, in a folder here, or bundled."""
    nearby = sorted(path.parent for path in Path().glob("*/game.yaml"))
    for folder in (Path(), *nearby, *bundled_games().values()):
        entry = read_yaml(read_source(folder / "game.yaml", Faults()), Faults())
        if entry and isinstance(entry.data, dict) and entry.text_of("name") == game.name:
            return folder
    return None


def _wait_for_bot(match: Match) -> None:
    """Bots alone need no stand-in, and with one a seed would not give the game that it does in a simulation."""
    bot = match.game.learned(match.settings, trainer=shown_trainer())
    strength = strength_of(bot, match.game.checked)
    for line in filter(None, (strength.trouble, strength.line)):
        click.echo(printable(line), err=True)


def _introduce(session: Session, seed: int | None) -> None:
    screen, match = session.screen, session.match
    screen.say(title_of(match), "bold")
    screen.show(variation_lines(screen, match))
    if PERSON in session.controllers and not match.choices_made and match.game.checked.manifest.text:
        screen.say(match.game.checked.manifest.text)
    facts = [f"Seats: {', '.join(session.controllers)}.", *[f"Seed {seed}."] * (seed is not None)]
    screen.say(" ".join(facts + ["Type `help` for the commands."] * (PERSON in session.controllers)), "dim")
    for path in session.saves.cut_off() if PERSON in session.controllers else ():
        screen.verbatim(f"Another match was left open. To carry it on: {session.resume_command(path)}")


def _watch_bots(session: Session, seed: int | None) -> None:
    screen, match = session.screen, session.match
    # Bots play the same way again, so the start is all that is needed.
    session.keep()
    try:
        play_until_asked(match, session.controllers)
    finally:
        screen.say()
        screen.show(screen.story(match.whole_log() if match.outcome else match.log()))
    screen.say()
    screen.say(result_in_words(match.view()) if match.outcome else stopped_at_limit(match), "bold")
    if seed is None:
        screen.say(f"The seed was {match.seed}.")


@contextmanager
def _nothing_lost(session: Session, game: str | None) -> Iterator[None]:
    """Whatever stops play early, the match is saved before anything else is tried."""
    screen = session.screen

    def save_and_say_so() -> None:
        path = session.saves.rescue(session.match)
        session.audience.hide_secrets()
        click.echo(printable(f"The match is saved. To carry on:\n  {session.resume_command(path)}"))

    try:
        with _signals_as_interrupts(), rescuing(save_and_say_so):
            yield
    except BaseException as error:
        ended_by_hand = isinstance(error, KeyboardInterrupt | EOFError)
        if session.match.outcome and (ended_by_hand or isinstance(error, BrokenPipeError)):
            if session.saves.wanted:
                path = session.saves.rescue(session.match)
                click.echo(printable(f"Saved as {path}."), err=True)
            return
        path = session.saves.rescue(session.match)
        session.saves.stop_keeping()
        session.audience.hide_secrets()
        screen.say()
        if isinstance(error, ContentError):
            show_diagnostics(error.diagnostics, err=True)
            screen.say("The match is saved as it stood before the fault. Mend the game's files, and then:")
            screen.verbatim(f"  {session.resume_command(path, game or 'GAME')}")
            raise click.exceptions.Exit(1) from error
        screen.say("The match is saved. To carry on:")
        screen.verbatim(f"  {session.resume_command(path)}")
        if isinstance(error, KeyboardInterrupt):
            raise click.exceptions.Exit(INTERRUPTED) from error
        if not ended_by_hand:
            raise


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """Closing the terminal's window, or being told to stop, counts as Ctrl-C."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
