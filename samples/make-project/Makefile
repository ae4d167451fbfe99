# Code and C in one project: a Code program that links a C file, and C programs that call Code.

include $(shell code config --makefile)

all: invoice till till-static

# code.mk makes `invoice` from invoice.code, and both libraries from prices.code.
libprices.a: CODEFLAGS += --header prices.h
prices.h: libprices.a ;

till: till.c prices.h libprices.so
	$(CC) $(CFLAGS) $(CODE_CFLAGS) till.c -L. -lprices -Wl,-rpath,'$$ORIGIN' $(LDFLAGS) -o $@

till-static: till.c prices.h libprices.a
	$(CC) $(CFLAGS) $(CODE_CFLAGS) till.c libprices.a $(CODE_LDLIBS) $(LDFLAGS) -o $@

clean:
	rm -rf invoice till till-static libprices.* prices.h $(CODE_DEPDIR)

.PHONY: all clean
