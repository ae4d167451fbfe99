# Code and C in one project: a Code program that links a C file, and C programs that call Code.

include $(shell code config --makefile)

all: invoice till till-static

# code.mk makes `invoice` from invoice.code, and both libraries from prices.code.
libprices.so: CODEFLAGS += --header shared/prices.h
libprices.a: CODEFLAGS += --header static/prices.h

till: till.c libprices.so
	$(CC) $(CFLAGS) $(CODE_CFLAGS) -Ishared till.c -L. -lprices -Wl,-rpath,'$$ORIGIN' $(LDFLAGS) -o $@

till-static: till.c libprices.a
	$(CC) $(CFLAGS) $(CODE_CFLAGS) -Istatic till.c libprices.a $(CODE_LDLIBS) $(LDFLAGS) -o $@

clean:
	rm -rf invoice till till-static libprices.* shared static $(CODE_DEPDIR)

.PHONY: all clean
