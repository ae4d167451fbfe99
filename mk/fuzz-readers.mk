# `make fuzz-readers` runs libFuzzer on each of the runtime's READERS, for FUZZ_SECONDS each. What it
# learns is kept in FUZZ_DIR for the next run, with any input that fails.

READERS = json csv dates zones keys screen requests responses texts
FUZZ_SECONDS = 300
FUZZ_DIR = build/fuzz-readers
FUZZ_OPTIONS = -max_total_time=$(FUZZ_SECONDS)

READERS_C := runtime-c/src/main/c
READERS_TEST := runtime-c/src/test/c
READERS_HEADERS := $(wildcard $(READERS_C)/*/*.h $(READERS_C)/modules/*/*.h $(READERS_TEST)/fuzz/*.h)
READERS_CC := clang -std=c11 -g -D_GNU_SOURCE= -DCODE_RT_CHECKING -I$(READERS_C) \
    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all

# The units under modules/ that each reader needs, and its system libraries.
UNITS_csv := csv/table_dialect csv/table_read csv/table_write
UNITS_dates := support/file_reading \
    $(addprefix time/,pattern timestamp_read timestamp_write zone zone_rule)
UNITS_zones := $(UNITS_dates)
UNITS_keys := tty/events pty/input support/letters support/unicode
UNITS_screen := pty/screen pty/sieve
UNITS_requests := support/http framework/dispatch \
    $(addprefix http_server/,cookies file_response form head)
UNITS_responses := support/http framework/dispatch support/system http_client/transfer
UNITS_texts := framework/dispatch support/decoder support/letters support/unicode bytes/bytes \
    uuid/uuid syntax/syntax syntax/scanner xml/xml markdown/markdown markdown/document markdown/slug \
    regex/regex regex/runs regex/search
PACKAGES_screen := vterm
PACKAGES_requests := libmicrohttpd
PACKAGES_responses := libcurl
PACKAGES_texts := expat libcmark-gfm libpcre2-8

.PHONY: fuzz-readers $(READERS:%=fuzz-%)
fuzz-readers: $(READERS:%=fuzz-%)

$(READERS:%=fuzz-%): fuzz-%: $(FUZZ_DIR)/%
	mkdir -p $<-corpus
	$< $(FUZZ_OPTIONS) -artifact_prefix=$<- $<-corpus $(READERS_TEST)/fuzz/seeds/$*

$(foreach reader,$(READERS),\
    $(eval $(FUZZ_DIR)/$(reader): $(UNITS_$(reader):%=$(FUZZ_DIR)/modules/%.o)))

$(READERS:%=$(FUZZ_DIR)/%): $(FUZZ_DIR)/%: $(READERS_TEST)/fuzz/%.c $(FUZZ_DIR)/core.o $(FUZZ_DIR)/program.o
	$(READERS_CC) -o $@ $^ $(if $(PACKAGES_$*),$$(pkg-config --libs $(PACKAGES_$*)))

$(FUZZ_DIR)/modules/%.o: $(READERS_C)/modules/%.c $(READERS_HEADERS)
	mkdir -p $(@D)
	$(READERS_CC) -c -o $@ $<

$(FUZZ_DIR)/core.o: $(wildcard $(READERS_C)/core/*)
	mkdir -p $(@D)
	$(READERS_CC) -O1 -c -o $@ $(READERS_C)/core/core.c

$(FUZZ_DIR)/program.o: $(READERS_TEST)/core/program.c $(READERS_HEADERS)
	mkdir -p $(@D)
	$(READERS_CC) -c -o $@ $<
