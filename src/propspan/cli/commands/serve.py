"""`propspan serve`: the detector as a page in the browser, for people who use no terminal."""

import argparse
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING

from propspan.cli.options import load_detector
from propspan.core.terminal import report
from propspan.detector.runtime.precisions import PRECISIONS

if TYPE_CHECKING:
    from propspan import Detector

DEFAULT_MODEL = "accurate"
DEFAULT_PORT = 8642
PORTS = range(2**16)


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Add the subcommand."""
    parser = subparsers.add_parser(
        "serve",
        help="open the detector in the browser",
        description="Open a page on which to paste a text or drop files, read the highlights and "
        "download the results. It and its JSON API answer only this computer, and keep no text.",
    )
    parser.add_argument(
        "--model",
        help="offer only this released model or trained one's folder (default: all released)",
    )
    parser.add_argument(
        "--encoder", metavar="FOLDER", help="its base encoder, on a machine without internet"
    )
    parser.add_argument("--device", help="as for detect")
    parser.add_argument("--precision", choices=PRECISIONS, help="as for detect")
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, help="0 takes a free one (default: %(default)s)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=partial(run, parser))


def run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    """Serve until interrupted."""
    import webbrowser

    from propspan.detector.server.app import create_app
    from propspan.detector.server.listening import listening
    from propspan.detector.server.worker import DetectionWorker

    if arguments.port not in PORTS:
        parser.error(f"--port must lie between 0 and {PORTS[-1]}")
    worker = DetectionWorker(_loaders(arguments))
    with listening(create_app(worker), arguments.port) as address:
        print(address, flush=True)
        report("the page is at that address until you press Ctrl-C")
        if not arguments.no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        worker.run()


def _loaders(arguments: argparse.Namespace) -> dict[str, Callable[[], Detector]]:
    """What loads each model on offer, the default first. A request can name no other."""
    from propspan.detector.released import find_detector, released_models

    models = [arguments.model or DEFAULT_MODEL]
    # An encoder fits only one model.
    if not arguments.model and not arguments.encoder:
        models += released_models()
    return {
        find_detector(model).resolve().name: partial(
            load_detector, argparse.Namespace(**vars(arguments) | {"model": model})
        )
        for model in models
    }
