"""Parse the command line, run a subcommand, and turn the user's faults into messages.

A subcommand is a module whose `add_parser(subparsers)` sets the default `run`, a function of the
parsed arguments. It imports what is slow inside `run`, so that `--help` answers at once.
"""

import argparse
import os
import sys
from collections.abc import Sequence

import propspan
from propspan.cli import classify, compare, detect, errors, register, score, track
from propspan.cli.terminal import report
from propspan.errors import UserError

SUBCOMMANDS = (detect, classify, score, compare, errors, track, register)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="propspan", description=propspan.__doc__)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for subcommand in SUBCOMMANDS:
        subcommand.add_parser(subparsers)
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
