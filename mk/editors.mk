# The files for Vim and Neovim go into the installation. `make vsix` packs the VS Code extension,
# and is the only target that cannot do without Node.

EXTENSION := editors/vscode
VSCE = npx --yes @vscode/vsce@3.6.0

all: build/share/vim

build/share/vim: build/lib/classes.list $(shell find editors/vim)
	rm -rf $@
	cp -R editors/vim $@

$(EXTENSION)/node_modules: $(EXTENSION)/package-lock.json
	cd $(EXTENSION) && npm ci --no-audit --no-fund --ignore-scripts
	touch $@

test: $(if $(shell command -v npm),$(EXTENSION)/node_modules)

.PHONY: vsix
vsix: $(EXTENSION)/node_modules
	mkdir -p build
	cd $(EXTENSION) && $(VSCE) package --allow-missing-repository --skip-license -o ../../build/code.vsix
