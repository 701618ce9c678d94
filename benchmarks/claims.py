"""Score claim checking end to end: the Serper client, a loopback server over passages, and the NLI judge.

    python benchmarks/claims.py FOLDER [--split fit] [--judge NAME]

FOLDER holds passages.jsonl (title, text) and test.jsonl (id, claim, expected).
"""

import argparse
import json
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import get_args
from urllib.parse import quote

from dehall.evidence.claims import check_claims
from dehall.settings import NLI
from dehall.state import Claim, Usage, Verdict
from dehall.tools.nli import shared_judge
from dehall.tools.search import PassageSearch, SerperSearch


@contextmanager
def serper_over(passages: PassageSearch) -> Iterator[str]:
    """The address of a server that answers as Serper does, with BM25's best passages."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            query = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["q"]
            organic = [
                {"title": hit.title, "snippet": hit.text, "link": f"https://example.org/{quote(hit.title)}"}
                for hit in passages.search(query)
            ]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"organic": organic}).encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/search"
        finally:
            server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--judge", default=NLI)
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()

    rows = [
        json.loads(line) for line in (options.folder / f"{options.split}.jsonl").read_bytes().splitlines()
    ]
    claims = [Claim(id=str(row["id"]), text=row["claim"]) for row in rows]
    judge = shared_judge(options.judge, options.device)
    judge.load()
    with serper_over(PassageSearch(options.folder / "passages.jsonl")) as url:
        started = time.process_time()
        checked = check_claims(claims, SerperSearch("loopback", url=url), judge, Usage(), [])
        seconds = time.process_time() - started

    verdicts = get_args(Verdict)
    table = Counter((row["expected"], claim.verdict) for row, claim in zip(rows, checked, strict=True))
    print(f"{'expected / judged':<18}" + "".join(f"{verdict:>14}" for verdict in verdicts))
    for expected in verdicts:
        print(f"{expected:<18}" + "".join(f"{table[expected, verdict]:>14}" for verdict in verdicts))
    false = sum(table["contradicted", verdict] for verdict in verdicts)
    print(f"accuracy: {sum(table[verdict, verdict] for verdict in verdicts) / len(rows):.1%} of {len(rows)}")
    print(f"false claims called supported: {table['contradicted', 'supported'] / false:.1%} of {false}")
    print(f"statuses: {dict(Counter(claim.status for claim in checked))}")
    print(f"processor time per claim: {seconds / len(rows) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
