CODE ?= code
JNA ?= /usr/share/java/jna.jar

.PHONY: run python java rust c++ library
run: python java rust c++

library:
	$(CODE) build cart.code -t shared

python: library
	python3 host.py

java: library
	java -cp $(JNA) -Djna.library.path=build Host.java

rust: library
	rustc host.rs -L build -C link-arg='-Wl,-rpath,$$ORIGIN' -o build/host-rust
	build/host-rust

c++: library
	$(CXX) host.cpp $(shell $(CODE) config --cflags) -Lbuild -lcart -Wl,-rpath,'$$ORIGIN' -o build/host-c++
	build/host-c++
