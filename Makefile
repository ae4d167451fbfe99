# Builds the compiler into build/. Each topic adds its own targets in mk/.

MVN ?= mvn -B -q
CLANG_FORMAT ?= clang-format

MODULES := runtime-c codegen loader compiler
C_SOURCES = $(shell find $(MODULES) samples -name target -prune -o -name '*.[ch]' -print)

.PHONY: all run test lint lint-java lint-c format bench clean
.DELETE_ON_ERROR:

all:
	$(MVN) package -Dmaven.test.skip

run: all
	build/bin/code run samples/hello

test: all
	$(MVN) test

lint: lint-java lint-c

lint-java:
	$(MVN) -Plint test-compile

lint-c:
	$(CLANG_FORMAT) --dry-run -Werror $(C_SOURCES)

format:
	$(MVN) spotless:apply
	$(CLANG_FORMAT) -i $(C_SOURCES)

# Each benchmark adds itself as a prerequisite.
bench:

clean:
	rm -rf build $(MODULES:%=%/target)

-include mk/*.mk
