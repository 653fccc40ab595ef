# docs/development.md describes these targets. Each installs the tools that it needs.

VERSION ?= $(shell cat VERSION)
# No source file depends on the processor, so one of each system stands for the six release targets.
PLATFORMS := linux/amd64 darwin/arm64 windows/amd64
CACHE := $(or $(INFRA_LSP_CACHE),$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/infra-lsp-dev)
EXTENSION := vscode-extension
NODE_MODULES := $(EXTENSION)/node_modules/.package-lock.json

export CGO_ENABLED := 0

.PHONY: bench build demo dist clean quick test test-go test-nvim test-vscode test-install
.PHONY: lint lint-go lint-platforms lint-python lint-lua lint-scripts lint-extension

build:
	go build -trimpath -ldflags '-X main.version=$(VERSION)' -o bin/ ./cmd/infra-lsp

demo: build
	@scripts/demo.sh

bench: build
	go run ./bench $(BENCH)

dist: $(NODE_MODULES)
	rm -rf dist
	env=$$(scripts/env.sh packaging) && INFRA_LSP_VERSION='$(VERSION)' "$$env/bin/python" packaging/dist.py \
		$(if $(TARGETS),--targets $(TARGETS))

clean:
	rm -rf bin dist $(EXTENSION)/node_modules

# The Go tests that install nothing.
quick:
	go test -short ./...

test: lint test-go test-nvim test-vscode test-install

# The first run installs several gigabytes of SDKs from inside the tests. Caching results would
# mean hashing every file that they read, which takes longer than running them.
test-go:
	go test -count=1 -timeout 60m ./...

test-nvim: build
	nvim=$$(scripts/tool.sh nvim) && "$$nvim" --clean --headless -l test/nvim/run.lua
	nvim=$$(scripts/tool.sh nvim-0.11) && "$$nvim" --clean --headless -l test/nvim/run.lua

test-vscode: $(NODE_MODULES)
	cd $(EXTENSION) && npm run e2e

test-install:
	env=$$(scripts/env.sh packaging) && "$$env/bin/pytest"

lint: lint-go lint-platforms lint-python lint-lua lint-scripts lint-extension

# Each checkout has its own cache. Cached findings name files by absolute path, and those of a
# checkout that is gone come back without their "nolint" comments.
lint-go:
	lint=$$(scripts/tool.sh golangci-lint) && \
		GOLANGCI_LINT_CACHE='$(CACHE)/lint$(CURDIR)' "$$lint" run ./...

# -trimpath shares the compiled packages with "make dist".
lint-platforms:
	for platform in $(PLATFORMS); do \
		echo "go vet $$platform"; \
		GOOS=$${platform%/*} GOARCH=$${platform#*/} go vet -trimpath ./... || exit; \
	done

lint-python:
	env=$$(scripts/env.sh peers) && "$$env/bin/ruff" check && "$$env/bin/ruff" format --check --diff

lint-lua:
	stylua=$$(scripts/tool.sh stylua) && "$$stylua" --check lsp lua plugin test/nvim

lint-scripts:
	shellcheck=$$(scripts/tool.sh shellcheck) && "$$shellcheck" scripts/*.sh .ci/run && \
		actionlint=$$(scripts/tool.sh actionlint) && "$$actionlint" -shellcheck "$$shellcheck" .github/workflows/*.yml

lint-extension: $(NODE_MODULES)
	cd $(EXTENSION) && npm run check

$(NODE_MODULES): $(EXTENSION)/package-lock.json
	cd $(EXTENSION) && npm ci --no-audit --no-fund
