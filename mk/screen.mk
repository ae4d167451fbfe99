# Drawing, highlighting and reading a terminal, in `make bench`.

BENCH_SUITES += Screen
