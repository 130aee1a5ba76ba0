# The build that OpenBench runs: make EXE=path [EVALFILE=network]
# It is for the machine that builds it, and so needs no run-time dispatch.
# `make pgo` also optimises for a profile, and needs an llvm-profdata that matches rustc's LLVM.

EXE ?= backrank
FEATURES ?= syzygy
PROFDATA ?= llvm-profdata
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
BUILD_DIR := target/make
BUILT := $(BUILD_DIR)/release/backrank$(SUFFIX)
PROFILE := $(abspath $(BUILD_DIR)/profile)

ifdef EVALFILE
override EVALFILE := $(abspath $(EVALFILE))
export EVALFILE
endif

# Takes further flags for rustc.
build = RUSTFLAGS="$(RUSTFLAGS) -C target-cpu=native $(1)" \
	cargo build --release --locked --no-default-features --features "$(FEATURES)" --target-dir $(BUILD_DIR)
deliver = cp $(BUILT) "$(EXE:.exe=)$(SUFFIX)"

.PHONY: engine pgo npm site wasm
engine:
	+$(call build)
	$(deliver)

pgo:
	$(PROFDATA) merge --version
	rm -rf $(PROFILE)
	+$(call build,-C profile-generate=$(PROFILE))
	$(BUILT) bench
	$(BUILT) perft 5
	$(PROFDATA) merge -o $(PROFILE)/merged.profdata $(PROFILE)
	+$(call build,-C profile-use=$(PROFILE)/merged.profdata)
	$(deliver)

# dist/backrank-VERSION.tgz and dist/site. They need Node, and Rust's wasm32-unknown-unknown target.
npm: wasm web/node_modules
	cd web && node build/npm.js

site: wasm
	cd web && node build/site.js

wasm:
	+cd web && node build/generate.js

web/node_modules: web/package-lock.json
	npm ci --prefix web --no-audit --no-fund
	touch $@
