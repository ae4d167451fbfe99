# How long the compiler itself takes, in `make bench`.
# ONLY picks among small, reports, editor-like and scaling.
BENCH_SUITES += BuildSpeed
