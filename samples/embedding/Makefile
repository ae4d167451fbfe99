CODE ?= code

# The program moves the second library over the first, so each run builds both.
.PHONY: run
run:
	$(CODE) build pricing.code -t shared --header build/pricing.h
	$(CODE) build pricing_next.code -t shared --header build/pricing.h --prefix pricing
	$(CC) shop.c -Ibuild $(shell $(CODE) config --cflags) $(shell $(CODE) config --libs) -o build/shop
	build/shop
