"""The benchmarks that `dehall eval` reads, one module each."""

from dehall.evaluation.benchmarks import amber, idk, labelled, phd, pope, whoops

BENCHMARKS = {
    "labelled": labelled.BENCHMARK,
    "pope": pope.BENCHMARK,
    "repope": pope.BENCHMARK,
    "phd": phd.BENCHMARK,
    "amber": amber.BENCHMARK,
    "vqav2-idk": idk.BENCHMARK,
    "whoops": whoops.BENCHMARK,
}
