CODE ?= code

.PHONY: run workers
run: workers
	build/workers 2 100000

workers:
	$(CODE) build scores.code -t shared --header build/scores.h
	$(CC) -O2 workers.c -Ibuild $(shell $(CODE) config --cflags) $(shell $(CODE) config --libs) -o build/workers
