# Other platforms: `make platforms`, `make old-glibc`, and their suites in `make bench`.

BENCH_SUITES += Wasm Threads

.PHONY: platforms old-glibc

# The conformance cases on musl, on arm64 under qemu, and as WebAssembly.
platforms:
	$(MAKE) test TEST_OPTIONS='-Dgroups=platforms -DexcludedGroups='

# Links every part of the runtime that needs no other library against the glibc in SYSROOT, such as
# the 2.17 of conda-forge's sysroot_linux-64.
OLD_GLIBC = CFLAGS='-O0 --sysroot=$(SYSROOT) -B$(SYSROOT)/usr/lib64 -L$(SYSROOT)/usr/lib64 -L$(SYSROOT)/lib64' \
    PKG_CONFIG=false LDFLAGS=-Wl,--no-undefined build/bin/code build build/old-glibc/all.code
old-glibc: all
	@[ -d '$(SYSROOT)' ] || { echo 'set SYSROOT to the root of an old glibc' >&2; exit 1; }
	mkdir -p build/old-glibc
	printf 'Open { path } =>\n    link path as m\n    return m\nemit Open { path = "fs" } to this get m\nassert m ∉ Exception\n' >build/old-glibc/all.code
	$(OLD_GLIBC) -t shared
	$(OLD_GLIBC)
	build/old-glibc/build/all

# What only WebAssembly compiles, and core with pointers of 32 bits.
.PHONY: lint-wasm
lint-c: lint-wasm
lint-wasm:
	@clang --target=wasm32-wasi -mnontrapping-fptoint -std=c11 -Wall -Wextra -Werror -fsyntax-only \
	    $(addprefix runtime-c/src/main/c/,entry/wasm.c core/core.c)
