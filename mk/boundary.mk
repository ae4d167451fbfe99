# The cost of a call across the module boundary, in each direction.
BENCH_SUITES += Boundary
