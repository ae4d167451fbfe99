# `make lint` checks the layout and the warnings of everything; `make format` mends the layout.

CLANG_FORMAT ?= clang-format
RUNTIME := runtime-c/src/main/c
SCRIPTS := $(wildcard .ci/*)

# Every other C file of the runtime is included by one of these.
RUNTIME_UNITS := $(addprefix $(RUNTIME)/,runtime.c core/core.c host/host.c) \
    $(addprefix $(RUNTIME)/entry/,executable.c shared.c static.c) \
    $(wildcard $(RUNTIME)/debug/*.c $(RUNTIME)/modules/*.c $(RUNTIME)/modules/*/*.c)
STRICT_C = -std=c11 -O2 -Wall -Wextra -Werror -I$(RUNTIME) -c -o /dev/null \
    $(shell pkg-config --cflags libpcre2-8 libcurl libmicrohttpd sqlite3 libcrypto libcrypt \
        libcmark-gfm expat vterm)

# The conformance cases and the main workloads are kept byte for byte.
TIDY_SAMPLES = samples \
    $(filter-out $(wildcard bench/workloads/*/main.code),$(shell find bench/workloads -name '*.code'))

.PHONY: lint lint-java lint-c lint-gcc lint-clang lint-sh lint-code format
lint: lint-java lint-c lint-sh lint-code

lint-java:
	$(LOUD_MVN) -Plint test-compile

lint-c: lint-gcc lint-clang
	@$(CLANG_FORMAT) --dry-run -Werror $(C_SOURCES)

lint-gcc lint-clang: lint-%:
	@printf '%s\n' $(RUNTIME_UNITS) | xargs -n 1 $* $(STRICT_C)
	@$* $(STRICT_C) -DCODE_RT_CHECKING $(RUNTIME)/core/core.c
	@$* $(LAUNCHER_FLAGS) -Wall -Wextra -Werror $(LAUNCHER_SOURCES) -o /dev/null

lint-sh:
	shellcheck $(SCRIPTS)

lint-code: all
	@build/bin/code format --check $(TIDY_SAMPLES)

format: all
	$(MVN) spotless:apply
	@$(CLANG_FORMAT) -i $(C_SOURCES)
	@build/bin/code format $(TIDY_SAMPLES)
