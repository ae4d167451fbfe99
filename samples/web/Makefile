CODE ?= code

.PHONY: build serve
build:
	$(CODE) build words.code -t wasm

# A browser loads no module from a file: open http://127.0.0.1:8000/.
serve: build
	python3 -m http.server --bind 127.0.0.1 8000
