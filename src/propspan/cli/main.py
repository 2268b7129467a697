"""Parse the command line, run a subcommand, and turn the user's faults into messages."""

import argparse
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pkgutil import iter_modules
from typing import NoReturn

import propspan
from propspan.cli import commands
from propspan.core.errors import UserError
from propspan.core.terminal import report

# What `kill`, a scheduler or a closed terminal sends. Windows has only the first.
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and give its exit status."""
    arguments = _parser().parse_args(argv)
    try:
        with _unwinding_when_stopped():
            arguments.run(arguments)
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader left, as `head` does. Python flushes again at exit, so give it a sink.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except UserError as error:
        report(str(error))
        return 1
    except OSError as error:
        report(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="propspan", description=propspan.__doc__)
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in iter_modules(commands.__path__, f"{commands.__name__}."):
        import_module(module.name).add_parser(subparsers)
    return parser


class _ShowVersion(argparse.Action):
    """Looks the version up only when asked, since that is slow beside the rest of a start."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print(f"propspan {version('propspan')}")
        parser.exit()


@contextmanager
def _unwinding_when_stopped() -> Iterator[None]:
    """Make a stop signal an exception, as Ctrl-C is, so that drafts of files get removed."""

    def stop(number: int, _: object) -> NoReturn:
        raise SystemExit(128 + number)

    # Only the main thread may set a handler. A signal that `nohup` ignores stays ignored.
    is_main = threading.current_thread() is threading.main_thread()
    ours = [each for each in STOP_SIGNALS if is_main and signal.getsignal(each) is signal.SIG_DFL]
    for each in ours:
        signal.signal(each, stop)
    try:
        yield
    finally:
        for each in ours:
            signal.signal(each, signal.SIG_DFL)
