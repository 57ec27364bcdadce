# Each target first makes the environment in .conda/.
ENV := $(CURDIR)/.conda
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))) $(MAMBA_EXE) $(CONDA_EXE))
STUDY ?= quick
export PATH := $(ENV)/bin:$(PATH)
BIN := .conda/bin
CARGO := --manifest-path impls/Cargo.toml --workspace --release --locked
TFHE := --manifest-path impls/tfhe/Cargo.toml
GO := CGO_ENABLED=0 GOTOOLCHAIN=local "$(ENV)/go/bin/go"
GO_SOURCES := impls/kit-go impls/lattigo benchmarks/overhead benchmarks/given_keys

.PHONY: run test test-all reference lint format env clean

run: env
	$(BIN)/hegauge run $(STUDY)

test: lint
	$(BIN)/cargo test $(CARGO)
	$(GO) -C impls/kit-go test ./...
	$(BIN)/pytest --numprocesses 2
	$(BIN)/hegauge gate ci --base results/reference/ci

test-all: test
	CMAKE_TOOLCHAIN_FILE="$(CURDIR)/impls/pairing/wide.cmake" $(BIN)/cargo test \
		--manifest-path impls/Cargo.toml --release --locked -p pairing-suite --target-dir impls/target/wide
	$(BIN)/pytest -m slow

reference: env
	$(BIN)/python benchmarks/renew_reference.py $(STUDIES)

lint: env .conda/.go
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflows
	$(BIN)/cargo fmt --manifest-path impls/Cargo.toml --all --check
	$(BIN)/cargo clippy $(CARGO) --all-targets -- -D warnings
	$(BIN)/cargo fmt $(TFHE) --check
	$(BIN)/cargo clippy $(TFHE) --locked --all-targets --target-dir impls/target/tfhe -- -D warnings
	! .conda/go/bin/gofmt -l $(GO_SOURCES) 2>&1 | grep .
	$(GO) -C impls/kit-go vet ./...
	$(GO) -C impls/lattigo vet ./...
	$(GO) -C impls/lattigo vet "$(CURDIR)/benchmarks/overhead/direct_lattigo.go"
	$(GO) -C impls/lattigo vet "$(CURDIR)/benchmarks/given_keys/given_lattigo.go"
	$(BIN)/actionlint

format: env .conda/.go
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile workflows
	$(BIN)/cargo fmt --manifest-path impls/Cargo.toml --all
	$(BIN)/cargo fmt $(TFHE)
	.conda/go/bin/gofmt -w $(GO_SOURCES)

env: .conda/.installed

.conda/.created: environment.yml requirements.txt
	$(if $(CONDA),,$(error No conda tool found: install micromamba, mamba or conda, then run make again))
	rm -rf .conda
	"$(CONDA)" env create --yes --quiet --prefix "$(ENV)" --file environment.yml
	touch $@

.conda/.installed: .conda/.created pyproject.toml
	$(BIN)/pip install --quiet --root-user-action=ignore --no-deps --no-build-isolation --editable .
	touch $@

.conda/.go: .conda/.created workflows/envs/go.yaml
	rm -rf .conda/go
	"$(CONDA)" env create --yes --quiet --prefix "$(ENV)/go" --file workflows/envs/go.yaml
	touch $@

clean:
	rm -rf .conda .snakemake impls/target
