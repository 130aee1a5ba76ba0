# The build that OpenBench runs: make EXE=path [EVALFILE=network]
# It is for the machine that builds it, and so needs no run-time dispatch.

EXE ?= backrank
FEATURES ?= syzygy
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
BUILD_DIR := target/make

ifdef EVALFILE
override EVALFILE := $(abspath $(EVALFILE))
export EVALFILE
endif

.PHONY: engine
engine: export RUSTFLAGS += -C target-cpu=native
engine:
	+cargo build --release --locked --no-default-features --features "$(FEATURES)" --target-dir $(BUILD_DIR)
	cp $(BUILD_DIR)/release/backrank$(SUFFIX) "$(EXE:.exe=)$(SUFFIX)"
