# JSON parsing and writing against Node, in `make bench`.

BENCH_SUITES += Json
