"""Reaches a Dask cluster. Its workers are sent a game's text, so they need none of its files."""

import logging
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

from rulewright.dsl import CallError, CheckedGame, GameFiles, check_game
from rulewright.dsl.source import SourceFile

CONNECT_SECONDS = 10
SAME_SOFTWARE = "Install the same versions of Rulewright and Dask on the scheduler and on every worker."

Texts = tuple[tuple[str, str], ...]


class ClusterLost(KeyboardInterrupt):
    """Like Ctrl-C, this ends a run and keeps the games that were finished."""


@dataclass(frozen=True)
class SentGame:
    release: str
    own: Texts
    house_rules: Texts

    def checked(self) -> CheckedGame:
        """Runs on a worker."""
        if self.release != _release():
            raise CallError(f"A worker has Rulewright {_release()}, not {self.release}. {SAME_SOFTWARE}")
        own, rules = ({n: SourceFile(n, text) for n, text in texts} for texts in (self.own, self.house_rules))
        return check_game(GameFiles(own, rules))


def for_sending(files: GameFiles) -> SentGame:
    own, rules = (tuple((n, f.text) for n, f in part.items()) for part in (files.own, files.house_rules))
    return SentGame(_release(), own, rules)


@cache
def _release() -> str:
    return version("rulewright")


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Goes round all that waits for the cluster."""
    from distributed import KilledWorker

    try:
        yield
    except (CancelledError, KilledWorker, OSError) as error:
        print(f"The cluster stopped answering ({type(error).__name__}).", file=sys.stderr)
        raise ClusterLost from error
    except (ImportError, RuntimeError) as error:
        raise CallError(f"The cluster could not play the game: {error}\n{SAME_SOFTWARE}") from error


@contextmanager
def cluster_client(address: str | None) -> Iterator[Any]:
    """Gives Dask's client, or None if there is no address."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError as error:
        raise CallError("`--cluster` needs Dask. Run: pip install distributed") from error
    advice = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
    try:
        # Given no address, Dask would start a cluster of its own, and given a bad one it fails noisily.
        get_address_host_port(address, strict=False)
    except (ValueError, NotImplementedError) as error:
        raise CallError(f"`{address}` is not the address of a cluster. {advice}") from error
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise CallError(f"Cannot reach a Dask scheduler at `{address}`. {advice}") from error
    # Dask logs tracebacks when a connection drops, which is reported here in a line.
    logging.disable(logging.ERROR)
    try:
        with client:
            if not client.nthreads():
                print("The cluster has no workers yet. Waiting for one; Ctrl-C gives up.", file=sys.stderr)
            yield client
    finally:
        logging.disable(logging.NOTSET)
