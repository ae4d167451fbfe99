# `make install`, `make uninstall` and `make dist`.
#
#   PREFIX=~/.local   where to install (default: /usr/local)
#   DESTDIR=stage     put in front of every path, for packagers
#   NAME=codec        the command's name, if `code` is taken
#
# The installation is one directory that can be moved, and bin/ gets a symbolic link into it.

PREFIX ?= /usr/local
NAME = code
VERSION = $(shell build/bin/code version | sed 's/.*(codelang \(.*\))/\1/')

# Recipes take the path from the environment, so that no character in it needs quoting.
install uninstall: export root := $(DESTDIR)$(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(subst ^~,,^$(PREFIX)),$(PREFIX))

INSTALLED_HOME = "$$root/lib/codelang/$(NAME)"
INSTALLED_COMMAND = "$$root/bin/$(NAME)"
INSTALLED_MANUAL = "$$root/share/man/man1/$(NAME).1"
INSTALLED_COMPLETION = "$$root/share/bash-completion/completions/$(NAME)"
INSTALLED_PKG_CONFIG = "$$root/share/pkgconfig/codelang.pc"
INSTALLED_CMAKE = "$$root/share/cmake/codelang"
LINK_TEXT = ../lib/codelang/$(NAME)/bin/code
COMMAND_IS_OURS = [ "$$(readlink $(INSTALLED_COMMAND))" = $(LINK_TEXT) ]

# A class-data archive is of no use in another place.
PACK = tar -C build --exclude='*.jsa' --owner=0 --group=0 --mode=go+rX,go-w -c

# $(call pkg_config_file,PATH) prints the file, given the way from its directory to the installation.
pkg_config_file = sed -e 's,@HOME@,$1,' -e 's,@VERSION@,$(VERSION),' $(PACKAGING)/codelang.pc.in
PACKAGING := compiler/src/main/packaging

.PHONY: install uninstall dist

all: build/share/pkgconfig/codelang.pc build/share/cmake/codelang/codelang-config.cmake

build/share/pkgconfig/codelang.pc: build/share/man/man1/code.1
	mkdir -p $(@D)
	$(call pkg_config_file,../..) >$@

build/share/cmake/codelang/codelang-config.cmake: build/bin/code
	mkdir -p $(@D)
	cp $(PACKAGING)/codelang-config.cmake $@

install: all
	@[ ! -e $(INSTALLED_COMMAND) ] || $(COMMAND_IS_OURS) || { \
	    echo "$$root/bin/$(NAME) is another program: choose another name with NAME=" >&2; exit 1; }
	rm -rf $(INSTALLED_HOME)
	umask 022 && mkdir -p $(INSTALLED_HOME) "$$root/bin" "$$root/share/man/man1" \
	    "$$root/share/bash-completion/completions" "$$root/share/pkgconfig" $(INSTALLED_CMAKE)
	$(PACK) bin lib share | tar -C $(INSTALLED_HOME) -xp --no-same-owner
	ln -sf $(LINK_TEXT) $(INSTALLED_COMMAND)
	install -m 644 build/share/man/man1/code.1 $(INSTALLED_MANUAL)
	umask 022 && build/bin/code completion --name $(NAME) >$(INSTALLED_COMPLETION)
	umask 022 && $(call pkg_config_file,../../lib/codelang/$(NAME)) >$(INSTALLED_PKG_CONFIG)
	ln -sf ../../../lib/codelang/$(NAME)/share/cmake/codelang/codelang-config.cmake $(INSTALLED_CMAKE)
	$(if $(DESTDIR),,umask 022 && $(INSTALLED_HOME)/bin/code --archive-classes)

uninstall:
	if $(COMMAND_IS_OURS); then rm -f $(INSTALLED_COMMAND) $(INSTALLED_MANUAL) $(INSTALLED_COMPLETION); fi
	if grep -qs '/lib/codelang/$(NAME)$$' $(INSTALLED_PKG_CONFIG); then rm -r $(INSTALLED_PKG_CONFIG) $(INSTALLED_CMAKE); fi
	rm -rf $(INSTALLED_HOME)
	[ ! -d "$$root/lib/codelang" ] || rmdir --ignore-fail-on-non-empty "$$root/lib/codelang"

dist: all
	version=$(VERSION) && $(PACK) -z -f "build/code-$$version.tar.gz" --sort=name \
	    --transform="s,^,code-$$version/," bin lib share
