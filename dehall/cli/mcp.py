"""`dehall mcp`: `ask` and `check` for any MCP client, on standard input and output."""

import argparse

from dehall.cli.options import given_settings
from dehall.errors import require


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders",
        nargs="*",
        metavar="FOLDER",
        help="A folder whose pictures clients may name. With none, they send a data URI or a public URL.",
    )


def run(arguments: argparse.Namespace) -> int:
    require("mcp", "mcp")
    from dehall.api import Checker
    from dehall.integrations.mcp_server import mcp_server

    mcp_server(Checker(**given_settings(arguments)), arguments.folders).run("stdio")
    return 0
