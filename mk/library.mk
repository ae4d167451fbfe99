# The bundled modules: their benchmarks (ONLY=print,sort,copy,tally,server), and the tables in their manual.

BENCH_SUITES += Library Serving

.PHONY: library-manual
library-manual:
	$(MVN) test -pl compiler -am -Dtest='codelang.compiler.library.ManualTest' \
	    -Dsurefire.failIfNoSpecifiedTests=false -Dmanual.update=true
