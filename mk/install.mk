# `make install`, `make uninstall` and `make dist`.
#
#   PREFIX=~/.local   where to install (default: /usr/local)
#   DESTDIR=stage     put in front of every path, for packagers
#   NAME=codec        the command's name, if `code` is taken
#
# The installation is one directory that can be moved, and bin/ gets a symbolic link into it.

PREFIX ?= /usr/local
NAME = code
VERSION = $(patsubst v%,%,$(lastword $(shell build/bin/code version)))

# Recipes take the path from the environment, so that no character in it needs quoting.
install uninstall: export root := $(DESTDIR)$(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(subst ^~,,^$(PREFIX)),$(PREFIX))

INSTALLED_HOME = "$$root/lib/codelang/$(NAME)"
INSTALLED_COMMAND = "$$root/bin/$(NAME)"
INSTALLED_MANUAL = "$$root/share/man/man1/$(NAME).1"
INSTALLED_COMPLETION = "$$root/share/bash-completion/completions/$(NAME)"
LINK_TEXT = ../lib/codelang/$(NAME)/bin/code
COMMAND_IS_OURS = [ "$$(readlink $(INSTALLED_COMMAND))" = $(LINK_TEXT) ]

# A class-data archive is of no use in another place.
PACK = tar -C build --exclude='*.jsa' --owner=0 --group=0 --mode=go+rX,go-w -c

.PHONY: install uninstall dist

install: all
	@[ ! -e $(INSTALLED_COMMAND) ] || $(COMMAND_IS_OURS) || { \
	    echo "$$root/bin/$(NAME) is another program: choose another name with NAME=" >&2; exit 1; }
	rm -rf $(INSTALLED_HOME)
	umask 022 && mkdir -p $(INSTALLED_HOME) "$$root/bin" "$$root/share/man/man1" \
	    "$$root/share/bash-completion/completions"
	$(PACK) bin lib share | tar -C $(INSTALLED_HOME) -xp --no-same-owner
	ln -sf $(LINK_TEXT) $(INSTALLED_COMMAND)
	install -m 644 build/share/man/man1/code.1 $(INSTALLED_MANUAL)
	umask 022 && build/bin/code completion --name $(NAME) >$(INSTALLED_COMPLETION)
	$(if $(DESTDIR),,umask 022 && $(INSTALLED_HOME)/bin/code --archive-classes)

uninstall:
	if $(COMMAND_IS_OURS); then rm -f $(INSTALLED_COMMAND) $(INSTALLED_MANUAL) $(INSTALLED_COMPLETION); fi
	rm -rf $(INSTALLED_HOME)
	[ ! -d "$$root/lib/codelang" ] || rmdir --ignore-fail-on-non-empty "$$root/lib/codelang"

dist: all
	version=$(VERSION) && $(PACK) -z -f "build/code-$$version.tar.gz" --sort=name \
	    --transform="s,^,code-$$version/," bin lib share
