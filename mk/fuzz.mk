# `make fuzz` compares compiled programs with the reference interpreter; see docs/testing.md.
#
#   COUNT=20000      how many programs to generate
#   SEED=1000        the seed of the first 50 programs; each further 50 take the next
#   JOBS=2           how many seeds are tried at once (default: the cores)
#   BUILDS=default   how every batch is built: debug, passes_only, default, sanitized (default: a mix)
#   DEADLINE=120     how many seconds the build of a batch may take

COUNT = 20000
SEED = 1000
JOBS = $(shell nproc)
BUILDS =
DEADLINE =

.PHONY: fuzz
fuzz:
	$(MVN) package -pl fuzzer -am -DskipTests
	LC_ALL=C.UTF-8 java -XX:+UseSerialGC -Dcode.root=. \
	    -cp "fuzzer/target/fuzzer.jar:$$(cat fuzzer/target/classpath)" codelang.fuzz.Main \
	    --count=$(COUNT) --seed=$(SEED) --jobs=$(JOBS) $(BUILDS:%=--builds=%) $(DEADLINE:%=--deadline=%)
