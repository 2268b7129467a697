"""The `propspan` command: one module for each subcommand."""
