# `make bench` runs every suite named in BENCH_SUITES: classes of codelang.bench that need only the JDK.
#
#   SUITES=Workloads   the suites to run, separated by spaces (default: all)
#   ONLY=nbody,calls   the rows to measure (default: all)
#   PEERS=node         the peers besides C: node, luajit and library (default: the first two)
#   SIZE=large         small (a quick check), full, or large (ten times the work of full)
#   RUNS=9             runs of each contender; the median is reported
#   CLOCK=cpu          processor time instead of wall time, for a busy machine

BENCH_SUITES += Workloads Extra Applications Growth Placement Startup

SUITES = $(BENCH_SUITES)
ONLY =
PEERS = node,luajit
SIZE = full
RUNS = 5
CLOCK = wall

# The twins of the main workloads are kept as they were first measured.
C_SOURCES := $(filter-out $(wildcard bench/workloads/*/main.c),$(C_SOURCES))

.PHONY: bench-suites
bench: bench-suites
bench-suites: all
	@javac -encoding UTF-8 -d build/bench bench/src/main/java/codelang/bench/*.java
	@java -cp build/bench -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
	    -Dbench.code=build/bin/code -Dbench.workloads=bench/workloads -Dbench.suites='$(BENCH_SUITES)' \
	    -Dbench.only=$(ONLY) -Dbench.peers=$(PEERS) -Dbench.size=$(SIZE) \
	    -Dbench.runs=$(RUNS) -Dbench.clock=$(CLOCK) codelang.bench.Main $(SUITES)
