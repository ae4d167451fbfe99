# How `code check` and `code format --check` scale with the size of the source.
BENCH_SUITES += SourceTools
