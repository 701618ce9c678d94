"""Start or join Ray, and divide its CPUs and GPUs among workers."""

import logging
import math
import os
import socket
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from unittest import mock

from dehall.errors import SetupError, require

_CPUS_EACH = 4
_NO_REPORTS = {"RAY_USAGE_STATS_ENABLED": "0"}
# Despite its name this holds on Linux too: off, Ray takes the loopback address and probes for no other.
_LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


@dataclass(frozen=True)
class Share:
    """How many workers there are, and what each gets."""

    workers: int
    cpus: int
    gpus: float


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """Yield the `ray` module, connected. A connection that the caller made is used and left open."""
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        yield sys.modules["ray"]
        return
    with mock.patch.dict(os.environ, _NO_REPORTS | (_LOOPBACK_ONLY if address == "local" else {})):
        ray = require("ray", "ray")
        try:
            if address == "local":
                _start_local(ray)
            else:
                _join(ray, address)
            yield ray
        finally:
            ray.shutdown()


def _start_local(ray: Any) -> None:
    # Ray has no switch for these. Even with the dashboard and usage reports off, its API server asks
    # three clouds' metadata addresses where it is; and Ray reads the loopback switch only on import.
    with (
        mock.patch("ray._private.node.Node.start_api_server"),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
    ):
        # With TPUs, Ray would ask Google's metadata address about them.
        ray.init("local", include_dashboard=False, resources={"TPU": 0}, logging_level=logging.ERROR)


def _join(ray: Any, address: str) -> None:
    if address.startswith("ray://"):
        raise SetupError(
            "Ray Client cannot stream results. Run this on a node of the cluster, with --ray auto."
        )
    host, _, port = address.rpartition(":")
    try:
        if host:
            # Ray itself would go on trying a wrong address for many minutes.
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        ray.init(address, logging_level=logging.ERROR)
    except (OSError, OverflowError, ValueError, RuntimeError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise SetupError(f"Cannot join the Ray cluster at '{address}': {cause}") from error


def plan_workers(nodes: Sequence[Mapping[str, Any]], workers: int | None, *, use_gpus: bool) -> Share:
    """The largest equal shares with which that many workers fit on the nodes that `ray.nodes()` lists."""
    resources = [node["Resources"] for node in nodes if node["Alive"]]
    sizes = [(int(each.get("CPU", 0)), int(each.get("GPU", 0)) if use_gpus else 0) for each in resources]
    gpus = sum(its_gpus for _, its_gpus in sizes)
    if workers is None:
        workers = max(1, sum(min(c, g) if gpus else math.ceil(c / _CPUS_EACH) for c, g in sizes))
    to_a_gpu = math.ceil(workers / gpus) if gpus else 0
    for cpus in range(max((c for c, _ in sizes), default=0), 0, -1):
        if sum(min(c // cpus, g * to_a_gpu) if gpus else c // cpus for c, g in sizes) >= workers:
            return Share(workers, cpus, 1000 // to_a_gpu / 1000 if gpus else 0)
    raise SetupError(f"The Ray cluster has too few CPUs for {workers} workers, which need one each.")
