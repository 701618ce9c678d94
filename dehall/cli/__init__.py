"""The command line. A command's module imports what it needs inside `run`, so that --help is quick."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from dehall.cli.options import add_settings
from dehall.cli.terminal import printable
from dehall.errors import DeHallError

COMMANDS = {
    "ask": "Answer a question about a photo, with the evidence.",
    "check": "Check a text about a photo, and correct it.",
    "batch": "Ask or check every row of a file, or every picture of a folder.",
    "review": "Write a batch's results as one HTML file to look over, the worst rows first.",
    "eval": "Run a benchmark, with the unchecked model beside the checked one.",
    "calibrate": "Fit the evidence weights to your model, detector and labelled rows.",
    "serve": "Serve a web page and an OpenAI-compatible API.",
    "mcp": "Offer ask and check to an MCP client, on standard input and output.",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Its status: 0, or 1 for an error or failed rows, 2 for wrong usage, 3 for --fail-on."""
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="dehall", description="Checked answers about photos.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = import_module(f"dehall.cli.{name}")
            module.add_arguments(command)
            if name != "review":  # It runs no model.
                add_settings(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments))
    except (DeHallError, OSError) as error:
        print(f"dehall: {printable(' '.join(str(error).split()))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
