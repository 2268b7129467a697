"""Lets `python -m propspan` stand for the `propspan` command."""

from propspan.cli.main import main

raise SystemExit(main())
