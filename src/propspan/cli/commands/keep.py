"""`propspan keep`: keep a study's finished runs through a change of code."""

import argparse

from propspan.cli.study_options import add_study_options, plan_of


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its options."""
    parser = subparsers.add_parser(
        "keep",
        help="keep a study's finished runs after a change of code that cannot affect them",
        description="Accept the current code for the study's finished trainings, so that they do "
        "not run again. Each records that it was kept. A run whose settings or data changed is "
        "never kept.",
    )
    add_study_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Keep what can be kept, and say what cannot."""
    plan = plan_of(arguments)
    from propspan.workflow.keeping import keep_finished

    outcome = keep_finished(plan)
    for folder, modules in outcome.kept.items():
        print(f"Kept {folder} through changes to {', '.join(modules)}")
    for folder, cause in outcome.refused.items():
        print(f"Cannot keep {folder}: {cause}")
    if outcome.kept:
        print("Run Snakemake again to record this in the results.")
    elif not outcome.refused:
        print("No finished run needs keeping.")
