# Rules that make `x`, `libx.so` and `libx.a` from `x.code`. A Makefile reads them with
#
#     include $(shell code config --makefile)
#
# CODE         the compiler (default: the one that this file came with)
# CODEFLAGS    options for `code build`
# CODE_DEPDIR  where the lists of each target's inputs are kept
# CODE_CFLAGS  for compiling C that includes code_abi.h, code_module.h or code_host.h
# CODE_LDLIBS  for linking a C program that calls their functions

ifndef code_home
# Make's word functions would cut a path at a space, which `code config` avoids where it can.
code_home := $(patsubst %/share/code.mk,%,$(lastword $(MAKEFILE_LIST)))

CODE ?= $(if $(wildcard $(code_home)/bin/code),$(code_home)/bin/code,code)
CODE_DEPDIR ?= .code-deps
CODE_CFLAGS = $(eval CODE_CFLAGS := $$(shell $$(CODE) config --cflags))$(CODE_CFLAGS)
CODE_LDLIBS = $(eval CODE_LDLIBS := $$(shell $$(CODE) config --libs))$(CODE_LDLIBS)

code_quote = '$(subst ','\'',$1)'

# Make passes on a variable from the environment or the command line, but not one from a Makefile.
code_tools = $(strip $(foreach name,CC CXX CFLAGS LDFLAGS AR NM OBJCOPY PKG_CONFIG,\
    $(if $(filter file override,$(origin $(name))),$(name)=$(call code_quote,$($(name))))))

# One flat directory, so that a wildcard finds the lists of targets in any subdirectory.
code_space := $() $()
code_depfile = $(CODE_DEPDIR)/$(subst $(code_space),+_,$(subst /,+-,$(subst +,++,$@))).dep

# $(call code_build,TARGET) is the recipe that builds $@ from $<, for rules of your own too.
code_build = $(code_tools)$(if $(code_tools), )$(CODE) build --target $1 $(CODEFLAGS) \
    --output=$(call code_quote,$@) --depfile=$(call code_quote,$(code_depfile)) -- $(call code_quote,$<)

%: %.code
	$(call code_build,exe)

lib%.so: %.code
	$(call code_build,shared)

lib%.a: %.code
	$(call code_build,static)

# The first rule that make reads would otherwise become the default goal.
code_goal := $(.DEFAULT_GOAL)
include $(wildcard $(CODE_DEPDIR)/*.dep $(CODE_DEPDIR)/.*.dep)
.DEFAULT_GOAL := $(code_goal)
endif
