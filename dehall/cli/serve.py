"""`dehall serve`: the web page and the APIs."""

import argparse
import sys

from dehall.cli.options import given_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="The port, or 0 for any free one (8000).")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="The address to listen on (127.0.0.1). Any but loopback needs a key in DEHALL_API_KEY.",
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="A host name that clients reach the server by, which needs the key too. Repeat it for more.",
    )
    parser.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="URL",
        help="A web page's origin that may call the server from a browser. Repeat it for more.",
    )


def run(arguments: argparse.Namespace) -> int:
    from dehall.api import Checker
    from dehall.server import create_app
    from dehall.server.access import checked_key, host_name
    from dehall.server.listening import listen, local_url, serve

    with listen(arguments.host, arguments.port, has_key=bool(checked_key())) as listener:
        checker = Checker(**given_settings(arguments))
        hosts = [*arguments.allow_host, *filter(None, [host_name(arguments.host)])]
        app = create_app(checker, allow_hosts=hosts, allow_origins=arguments.allow_origin)
        print("Loading the models…", file=sys.stderr)
        checker.toolkit.load()
        url = local_url(listener)
        print(f"DeHall is at {url} (OpenAI base URL: {url}/v1). Ctrl+C stops it.", flush=True)
        serve(app, listener)
    return 0
