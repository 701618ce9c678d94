import os
import socket
import subprocess
import sys
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dehall import Checker
from dehall.batch import Cluster, run_batch
from dehall.batch.ray_setup import Share, _join, connected, plan_workers
from dehall.errors import ModelError, SetupError
from dehall.evaluation import evaluate
from tests.support.batches import answers, echo_checker, worker_checker, write_batch, write_lines
from tests.support.chat_server import ChatServer


@pytest.fixture(scope="module")
def ray(pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
        with connected("local") as ray:
            if ray.cluster_resources()["CPU"] < 2:
                pytest.skip("two workers need two CPUs")
            yield ray


@pytest.fixture
def cluster(ray, tmp_path):
    return Cluster(workers=2, build=partial(worker_checker, tmp_path))


def test_the_cluster_is_on_loopback_without_the_process_that_asks_clouds(ray):
    assert [node["NodeManagerAddress"] for node in ray.nodes()] in (["127.0.0.1"], ["::1"])
    processes = ray._private.worker._global_node.all_processes
    assert "raylet" in processes
    assert "dashboard" not in processes
    assert os.environ["RAY_USAGE_STATS_ENABLED"] == "0"


def test_a_killed_worker_changes_no_result_and_the_file_resumes_in_process(ray, cluster, tmp_path):
    rows = write_batch(tmp_path, [*"abcdef", "die once", "model", "a dog", *"ghi"], photos=4)
    (tmp_path / "1.png").write_text("<html>")
    run_batch(rows, here := tmp_path / "here.jsonl", echo_checker({"model": ModelError("No reply.")}))
    run_batch(rows, there := tmp_path / "there.jsonl", echo_checker(), cluster=cluster)
    assert (tmp_path / "died").exists()
    assert there.read_bytes() == here.read_bytes()
    threads = [note.read_text() for note in tmp_path.glob("started-*")]
    assert threads in ([str(int(ray.cluster_resources()["CPU"]) // 2)] * count for count in (2, 3))
    assert run_batch(rows, there, echo_checker()).reused == 8


def test_a_row_that_kills_workers_costs_only_itself(cluster, tmp_path):
    rows, out = write_batch(tmp_path, ["a", "die", "c"], photos=1), tmp_path / "out.jsonl"
    run_batch(rows, out, echo_checker(), cluster=cluster)
    assert answers(out) == ["20: a", "A Ray worker died on this row, 3 times.", "20: c"]


def test_a_setup_error_on_a_worker_stops_the_run(cluster, tmp_path):
    rows, out = write_batch(tmp_path, ["a", "key", "c"], photos=1), tmp_path / "out.jsonl"
    with pytest.raises(SetupError, match=r"^Bad key"):
        run_batch(rows, out, echo_checker(), cluster=cluster)
    assert answers(out) == ["20: a"]


def test_a_worker_with_other_settings_is_refused(cluster, tmp_path):
    with pytest.raises(SetupError, match="another policy"):
        run_batch(write_batch(tmp_path, "a"), tmp_path / "o", echo_checker(policy="veto"), cluster=cluster)


def test_the_eval_command_joins_a_cluster_by_address(ray, tmp_path):
    write_batch(tmp_path, "a")
    rows = write_lines(tmp_path / "rows.jsonl", [{"image": "0.png", "question": "A cat?", "expected": "no"}])
    with ChatServer() as server:
        options = server.options | {"detector": "off", "matcher": "off"}
        words = [word for name, value in options.items() for word in (f"--{name.replace('_', '-')}", value)]
        address = ray.get_runtime_context().gcs_address
        command = ["eval", "labelled", rows, "--out", tmp_path / "there.jsonl", "--ray", address, *words]
        joined = subprocess.run([sys.executable, "-m", "dehall", *command], capture_output=True, text=True)
        assert joined.returncode == 0, joined.stderr
        evaluate("labelled", rows, tmp_path / "here.jsonl", Checker(**options))
    assert (tmp_path / "there.jsonl").read_bytes() == (tmp_path / "here.jsonl").read_bytes()


def test_an_address_where_nothing_listens_is_named_at_once():
    with socket.socket() as closed, pytest.raises(SetupError, match="Cannot join the Ray cluster at '127"):
        closed.bind(("127.0.0.1", 0))
        _join(None, f"127.0.0.1:{closed.getsockname()[1]}")


def nodes(*sizes):
    return [{"Alive": True, "Resources": {"CPU": float(cpus), "GPU": float(gpus)}} for cpus, gpus in sizes]


@pytest.mark.parametrize(
    ("sizes", "workers", "share"),
    [
        ([(2, 0)], None, Share(1, 2, 0)),
        ([(16, 0), (8, 0)], None, Share(6, 4, 0)),
        ([(6, 0), (6, 0)], 3, Share(3, 3, 0)),
        ([(4, 0), (16, 2)], None, Share(2, 8, 1)),
        ([(16, 1)], 3, Share(3, 5, 0.333)),
    ],
)
def test_shares(sizes, workers, share):
    assert plan_workers(nodes(*sizes), workers, use_gpus=True) == share


def test_gpus_are_left_alone_on_request_and_too_many_workers_are_refused():
    assert plan_workers(nodes((8, 1)), None, use_gpus=False) == Share(2, 4, 0)
    with pytest.raises(SetupError, match="too few CPUs for 9 workers"):
        plan_workers(nodes((8, 0)), 9, use_gpus=False)


@given(st.lists(st.tuples(st.integers(1, 64), st.integers(0, 8)), min_size=1, max_size=4))
def test_the_default_share_always_fits(sizes):
    share = plan_workers(nodes(*sizes), None, use_gpus=True)
    assert share.workers * share.cpus <= sum(cpus for cpus, _ in sizes)
    assert share.workers * share.gpus <= sum(gpus for _, gpus in sizes)
