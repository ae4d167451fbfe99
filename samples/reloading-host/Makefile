# The host builds its guests itself, so `code` must be on the PATH.
.PHONY: run
run:
	code run
