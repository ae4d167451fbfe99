CODE ?= code

.PHONY: run
run: build/main
	build/main

build/main: main.code build/libgeo.a build/libunits.a
	$(CODE) build main.code

build/libunits.a: units.code
	$(CODE) build units.code -t static

build/libgeo.a: geo.c
	mkdir -p build
	$(CC) -O2 -fPIC $(shell $(CODE) config --cflags) -c geo.c -o build/geo.o
	$(AR) rcs $@ build/geo.o
