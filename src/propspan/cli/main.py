"""Parse the command line, run a subcommand, and turn the user's faults into messages."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

import propspan
from propspan.cli import commands
from propspan.core.errors import UserError
from propspan.core.terminal import report


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="propspan", description=propspan.__doc__)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in iter_modules(commands.__path__, f"{commands.__name__}."):
        import_module(module.name).add_parser(subparsers)
    arguments = parser.parse_args(argv)
    try:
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
