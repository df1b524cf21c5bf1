"""`rulewright serve`"""

import hashlib
import ipaddress
import os
import re
import socket
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import platformdirs

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import printable
from rulewright.workbench.commands.arguments import (
    game_argument,
    players_option,
    seed_option,
    set_option,
    with_option,
)
from rulewright.workbench.games import bundled_games, settings_from
from rulewright.workbench.process.collector import collect_briefly

USUAL_PORT = 8765
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
NAME = re.compile(
    r"(?P<bare>[a-z0-9._-]+|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*)"
    r"|(?P<scheme>https?)://(?P<host>[a-z0-9._-]+|\[[0-9a-f:.]+\])(?P<port>:[0-9]{1,5})?/?"
)


@click.command()
@game_argument
@click.option(
    "--port", type=click.IntRange(0, 65535), default=USUAL_PORT, metavar="P", help="0 takes any free one."
)
@click.option("--share", is_flag=True, help="Let other machines on the network join.")
@click.option("--listen", metavar="ADDRESS", help="Listen on this one address of the machine.")
@click.option(
    "--name",
    "names",
    multiple=True,
    metavar="HOST",
    help="Also answer to this host name, or to a proxy at https://HOST. Repeatable.",
)
@click.option(
    "--saves", type=click.Path(path_type=Path, file_okay=False), metavar="DIR", help="Keep tables there."
)
@click.option(
    "--pace", type=click.FloatRange(0, 60), default=0.7, metavar="SECONDS", help="A bot's time for a move."
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@players_option
@seed_option
@with_option
@set_option
def serve(
    folder: Path,
    port: int,
    share: bool,
    listen: str | None,
    names: tuple[str, ...],
    saves: Path | None,
    pace: float,
    no_open: bool,
    players: int | None,
    seed: int | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
) -> None:
    """Play in the browser, while you edit the game's files.

    Every choice is saved. Run the same command again to find the tables as they were.
    """
    import uvicorn

    from rulewright.workbench.play.web.live_game import LiveGame
    from rulewright.workbench.play.web.open_tables import Defaults, OpenTables
    from rulewright.workbench.play.web.server import LARGEST_MESSAGE, application

    address, named = _address(listen, names, share), list(map(_read_name, names))
    # A bundled game that was asked for by name is part of the installation, and not the user's to add to.
    is_bundled = folder in bundled_games().values()
    live_game = LiveGame(folder.resolve(), house_rules, is_bundled=is_bundled)
    game = live_game.game(live_game.located(live_game.usual))
    settings = settings_from(given_settings, game.checked.manifest)
    # This checks the numbers, and has the interpreter compiled before anyone is waiting on a click.
    game.laid_out(players, settings)
    saves = (saves or _usual_saves(live_game.folder)).resolve()
    with _sole_use_of(saves), _listening(address, port) as listener:
        port = listener.getsockname()[1]
        own = _url(LOOPBACK if ipaddress.ip_address(address).is_unspecified else address, port)
        origins = [name if "://" in name else _url(name, port) for name in named]
        guests = (origins[0] if origins else _url(_network_address(address), port)) if share else ""
        scenarios = (saves if is_bundled else live_game.folder) / "scenarios"
        tables = OpenTables(live_game, Defaults(saves, scenarios, pace, settings, players, seed, guests))
        link = f"{own}/t/{tables.token}"
        click.echo(f"{printable(game.name)} is at {link}")
        click.echo("Keep that link to yourself: it has the host's powers. Ctrl-C stops the server.", err=True)
        click.echo(printable(f"Tables are saved in {saves}"), err=True)
        if share:
            warning = "" if guests.startswith("https:") else ", and are not encrypted"
            click.echo(printable(f"Guests' links start with {guests}{warning}."), err=True)
        if sys.stdout.isatty() and not no_open:
            _open_browser(link)
        config = uvicorn.Config(
            application(tables, origins, shared=share),
            ws="websockets-sansio",
            ws_max_size=LARGEST_MESSAGE,
            # Otherwise all of a proxy's guests would share one address, and its limit on requests.
            proxy_headers=any("://" in name for name in named),
            forwarded_allow_ips=[LOOPBACK, "::1", address],
            log_level="warning",
            limit_concurrency=1000,
            timeout_graceful_shutdown=2,
        )
        collect_briefly()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _address(listen: str | None, names: tuple[str, ...], share: bool) -> str:
    try:
        address = ipaddress.ip_address(listen or (EVERYWHERE if share else LOOPBACK))
    except ValueError as error:
        raise CallError(f"--listen takes an address such as {LOOPBACK}, not `{listen}`.") from error
    if not share and (names or not address.is_loopback):
        raise CallError("That would let other machines in. Add --share if you mean to.")
    return str(address)


def _read_name(name: str) -> str:
    """A host name, or a proxy's address as browsers write it."""
    if not ((found := NAME.fullmatch(name.lower())) and _is_host(found["bare"] or found["host"])):
        raise CallError(
            "--name takes a host name such as table.example, or a proxy's address with no path, "
            f"such as https://table.example:8443. `{name}` is neither."
        )
    if not found["scheme"]:
        return found["bare"]
    is_usual = found["port"] in (None, {"http": ":80", "https": ":443"}[found["scheme"]])
    return f"{found['scheme']}://{found['host']}{'' if is_usual else found['port']}"


def _is_host(host: str) -> bool:
    """Only an IPv6 address has colons or brackets."""
    try:
        return not {":", "["} & set(host) or bool(ipaddress.IPv6Address(host.strip("[]")))
    except ValueError:
        return False


def _network_address(listening_on: str) -> str:
    """Read from the machine's own list of interfaces."""
    import ifaddr

    if not ipaddress.ip_address(listening_on).is_unspecified:
        return listening_on
    found = (
        ipaddress.ip_address(str(ip.ip)) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4
    )
    return next((str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)), LOOPBACK)


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _usual_saves(folder: Path) -> Path:
    digest = hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]
    return platformdirs.user_data_path("rulewright") / "tables" / f"{folder.name}-{digest}"


def _open_browser(link: str) -> None:
    """With no display, Python would start a text browser in this terminal, and wait for it."""
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        webbrowser.open(link)


@contextmanager
def _sole_use_of(saves: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(saves / "server.lock", timeout=0)
    try:
        saves.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise CallError(
            f"Another server is using {saves}. Stop it, or give this one its own --saves."
        ) from error
    except OSError as error:
        message = f"Cannot keep tables in {saves}: {error.strerror}. Name another folder with --saves."
        raise CallError(message) from error
    try:
        yield
    finally:
        lock.release()


def _listening(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
        )
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else str(error)
        raise CallError(f"Cannot listen at {_url(address, port)}: {reason}. Try another --port.") from error
    # Connections inherit this. Without it, a short reply can wait 40 ms behind the state that it follows.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
