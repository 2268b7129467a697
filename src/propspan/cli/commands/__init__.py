"""The subcommands of `propspan`, a module each.

A module's `add_parser(subparsers)` sets the default `run`, a function of the parsed arguments. It
imports what is slow inside `run`, so that `--help` answers at once.
"""
