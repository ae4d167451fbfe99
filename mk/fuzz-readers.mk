# `make fuzz-readers` runs libFuzzer on the JSON and CSV readers, for FUZZ_SECONDS each. What it
# learns is kept in FUZZ_DIR for the next run, with any input that fails.

FUZZ_SECONDS = 300
FUZZ_DIR = build/fuzz-readers
FUZZ_OPTIONS = -max_total_time=$(FUZZ_SECONDS)

READERS_C := runtime-c/src/main/c
READERS_TEST := runtime-c/src/test/c
READERS_CC := clang -std=c11 -O1 -g -D_GNU_SOURCE -DCODE_RT_CHECKING -I$(READERS_C) \
    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz-readers fuzz-json fuzz-csv
fuzz-readers: fuzz-json fuzz-csv

fuzz-json fuzz-csv: fuzz-%: $(FUZZ_DIR)/core.o
	$(READERS_CC) -o $(FUZZ_DIR)/$* $< $(READERS_TEST)/fuzz/$*.c $(READERS_TEST)/core/program.c \
	    $(wildcard $(READERS_C)/modules/$*/table_*.c)
	mkdir -p $(FUZZ_DIR)/$*-corpus
	$(FUZZ_DIR)/$* $(FUZZ_OPTIONS) -artifact_prefix=$(FUZZ_DIR)/ $(FUZZ_DIR)/$*-corpus \
	    $(READERS_TEST)/fuzz/seeds/$*

$(FUZZ_DIR)/core.o: $(wildcard $(READERS_C)/core/*)
	mkdir -p $(@D)
	$(READERS_CC) -c -o $@ $(READERS_C)/core/core.c
