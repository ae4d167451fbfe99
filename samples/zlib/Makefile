CODE ?= code

.PHONY: run
run:
	$(CODE) build main.code
	build/main
	gzip -dc build/lines.gz
