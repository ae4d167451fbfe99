# Builds the compiler into build/. Each topic adds its own targets in mk/.

MVN ?= mvn -B -q
LOUD_MVN = $(filter-out -q,$(MVN)) --no-transfer-progress

MODULES := runtime-c codegen loader compiler
TEST_MODULES := harness oracle fuzzer bench
TARGETS := $(addsuffix /target,$(MODULES) $(TEST_MODULES))
REPORTS := $(TARGETS:%=%/surefire-reports)
C_SOURCES = $(shell find $(MODULES) $(TEST_MODULES) samples \( -name target -o -name build \) -prune -o -name '*.[ch]' -print)

.PHONY: all run test sanitize bench clean
.DELETE_ON_ERROR:

# Directories are listed too, so that deleting a file counts as a change.
SOURCES := pom.xml $(MODULES:%=%/pom.xml) $(shell find $(wildcard $(MODULES:%=%/src/main)))
TRAINING := compiler/target/class-training
HOST_OBJECTS := runtime-c/target/runtime.o runtime-c/target/host.o

all: build/bin/code build/lib/libcodehost.a build/lib/classes.list \
    build/share/man/man1/code.1 build/share/bash-completion/completions/code

LAUNCHER_SOURCES := $(wildcard compiler/src/main/c/*.c)
VARIABLES := compiler/src/main/resources/codelang/compiler/driver/variables.txt
LAUNCHER_FLAGS = -std=c11 -O2 -DBUILD_VARIABLES='$(shell sed -n 's/^\([A-Z][^ ]*\).*/"\1",/p' $(VARIABLES))'

build/bin/code: $(SOURCES)
	rm -rf compiler/target/dependency
	$(MVN) package -Dmaven.test.skip
	rm -rf build/bin build/lib build/share
	mkdir -p build/bin build/lib build/share
	cp $(foreach module,$(MODULES),$(module)/target/$(module).jar) compiler/target/dependency/*.jar build/lib
	mkdir build/lib/lsp && mv build/lib/org.eclipse.lsp4j*.jar build/lib/lsp
	cp -R runtime-c/src/main/c build/share/runtime
	cp compiler/src/main/make/code.mk build/share
	$(CC) $(LAUNCHER_FLAGS) $(LAUNCHER_SOURCES) -o $@

# What `code config --libs` names. Its two members are apart because a C program may define either.
build/lib/libcodehost.a: $(HOST_OBJECTS)
	$(AR) rcsD $@ $^

runtime-c/target/runtime.o: PART = runtime.c
runtime-c/target/host.o: PART = host/host.c
$(HOST_OBJECTS): build/bin/code
	$(CC) -std=c11 -O2 -fPIC -Ibuild/share/runtime -c build/share/runtime/$(PART) -o $@

# The JVM starts from an archive of the classes that a typical build loads.
build/lib/classes.list: build/bin/code build/lib/libcodehost.a
	mkdir -p $(TRAINING) && rm -f $(TRAINING)/program
	CODE_SERVER=0 CODE_CACHE_DIR=$(TRAINING)/cache \
	    CODE_JAVA_OPTIONS=-XX:DumpLoadedClassList=$(TRAINING)/classes.list \
	    build/bin/code build compiler/src/main/training -o $(TRAINING)/program
	mv $(TRAINING)/classes.list $@
	build/bin/code --archive-classes

build/share/man/man1/code.1: build/lib/classes.list
	mkdir -p $(@D)
	build/bin/code help --man >$@

build/share/bash-completion/completions/code: build/lib/classes.list
	mkdir -p $(@D)
	build/bin/code completion >$@

run: all
	build/bin/code run samples/hello

# A test that needs something this machine lacks is skipped, and the reasons are listed at the end.
test: all
	rm -rf $(REPORTS)
	$(LOUD_MVN) test $(TEST_OPTIONS)
	@grep -rhso 'Assumption failed: [^]"]*' $(REPORTS) | sort -u | sed 's/^[^:]*/skipped/'

# The conformance cases under ASan and UBSan, with gcc and with clang.
sanitize:
	$(MAKE) test TEST_OPTIONS='-Dgroups=sanitizers -DexcludedGroups='

# Each benchmark adds itself as a prerequisite.
bench:

clean:
	rm -rf build $(TARGETS)

include mk/*.mk
