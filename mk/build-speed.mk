# How long the compiler itself takes, in `make bench`. ONLY picks among small, application and scaling.
BENCH_SUITES += BuildSpeed
