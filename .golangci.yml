version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - misspell
    - unconvert
  exclusions:
    presets:
      - std-error-handling
    paths:
      - node_modules
    rules:
      # Packages that only tests use may import anything.
      - path: /(testenv|\w+test)/
        linters: [depguard]
  settings:
    # The allowed edges between the packages under internal, from the bottom up. An entry is a prefix, unless it ends in $.
    depguard:
      rules:
        # A package that has no rule of its own is a helper for all, and imports next to nothing.
        helpers: &internal
          list-mode: lax
          files:
            - "**/internal/**"
            - "!$test"
            - "!**/internal/candidates/**"
            - "!**/internal/catalog/**"
            - "!**/internal/cli/**"
            - "!**/internal/docs/**"
            - "!**/internal/doctor/**"
            - "!**/internal/finding/**"
            - "!**/internal/impact/**"
            - "!**/internal/inventory/**"
            - "!**/internal/lsp/**"
            - "!**/internal/mcp/**"
            - "!**/internal/model/**"
            - "!**/internal/outputs/**"
            - "!**/internal/preserve/**"
            - "!**/internal/project/**"
            - "!**/internal/python/eval/**"
            - "!**/internal/python/ide/**"
            - "!**/internal/python/upgradeimpact/**"
            - "!**/internal/python/imports/**"
            - "!**/internal/python/index/**"
            - "!**/internal/python/lint/**"
            - "!**/internal/python/migrate/**"
            - "!**/internal/python/pydoc/**"
            - "!**/internal/python/refactor/**"
            - "!**/internal/python/spell/**"
            - "!**/internal/python/stackref/**"
            - "!**/internal/python/config/**"
            - "!**/internal/python/syntax/**"
            - "!**/internal/rules/**"
            - "!**/internal/search/**"
            - "!**/internal/service/**"
            - "!**/internal/stack/**"
            - "!**/internal/upgrade/**"
            - "!**/internal/urn/**"
            - "!**/internal/workspace/**"
            - "!**/internal/yaml/**"
            - "!**/internal/yamlprogram/**"
          allow:
            - github.com/infra-lsp/infra-lsp/internal/memo
          deny:
            - pkg: github.com/infra-lsp/infra-lsp/internal/
              desc: the edges between packages are listed in .golangci.yml
        finding:
          <<: *internal
          files: ["**/internal/finding/**", "**/internal/yaml/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/text
        # An SDK is Python source, so its reader needs the tokenizer.
        catalog:
          <<: *internal
          files: ["**/internal/catalog/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/filestate
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/fserror
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/python/syntax$
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/text
        model:
          <<: *internal
          files: ["**/internal/model/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/core
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/text
        urn:
          <<: *internal
          files: ["**/internal/urn/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/model
        preserve:
          <<: *internal
          files: ["**/internal/preserve/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/urn
        docs:
          <<: *internal
          files: ["**/internal/docs/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/core
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/catalog/knowledge
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/text
        candidates:
          <<: *internal
          files: ["**/internal/candidates/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/docs
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/text
        # These three know no language.
        rules:
          <<: *internal
          files: ["**/internal/rules/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/lists
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/constraints
            - github.com/infra-lsp/infra-lsp/internal/catalog/core
            - github.com/infra-lsp/infra-lsp/internal/docs
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/catalog/knowledge
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/urn
        stack:
          <<: *internal
          files: ["**/internal/stack/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/candidates
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/core
            - github.com/infra-lsp/infra-lsp/internal/docs
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/catalog/knowledge
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/yaml
        outputs:
          <<: *internal
          files: ["**/internal/outputs/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/candidates
            - github.com/infra-lsp/infra-lsp/internal/docs
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/text
        impact:
          <<: *internal
          files: ["**/internal/impact/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/constraints
            - github.com/infra-lsp/infra-lsp/internal/catalog/knowledge
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/urn
        inventory:
          <<: *internal
          files: ["**/internal/inventory/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/outputs
            - github.com/infra-lsp/infra-lsp/internal/terminal
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/urn
        upgrade:
          <<: *internal
          files: ["**/internal/upgrade/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/lists
            - github.com/infra-lsp/infra-lsp/internal/catalog
            - github.com/infra-lsp/infra-lsp/internal/docs
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/fserror
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/project
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/stack
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/urn
            - github.com/infra-lsp/infra-lsp/internal/yaml
        python-syntax:
          <<: *internal
          files: ["**/internal/python/syntax/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/text
        python-index:
          <<: *internal
          files: ["**/internal/python/index/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/text
        python-imports:
          <<: *internal
          files: ["**/internal/python/imports/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/text
        python-eval:
          <<: *internal
          files: ["**/internal/python/eval/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/core
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/catalog/knowledge
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/python/imports
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/text
        python-migrate:
          <<: *internal
          files: ["**/internal/python/migrate/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/core
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/python/eval
            - github.com/infra-lsp/infra-lsp/internal/python/imports
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/text
        python-ide:
          <<: *internal
          files: ["**/internal/python/ide/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/candidates
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/core
            - github.com/infra-lsp/infra-lsp/internal/catalog/knowledge
            - github.com/infra-lsp/infra-lsp/internal/docs
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/python/eval
            - github.com/infra-lsp/infra-lsp/internal/python/ide
            - github.com/infra-lsp/infra-lsp/internal/python/imports
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/python/migrate
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/text
        python-spell:
          <<: *internal
          files: ["**/internal/python/spell/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/python/eval
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/text
        python-config:
          <<: *internal
          files: ["**/internal/python/config/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/python/eval
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/stack
            - github.com/infra-lsp/infra-lsp/internal/text
        python-stackref:
          <<: *internal
          files: ["**/internal/python/stackref/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/python/eval
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/text
        python-refactor:
          <<: *internal
          files: ["**/internal/python/refactor/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/preserve
            - github.com/infra-lsp/infra-lsp/internal/python/eval
            - github.com/infra-lsp/infra-lsp/internal/python/imports
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/python/spell
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/urn
        python-lint:
          <<: *internal
          files: ["**/internal/python/lint/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/lists
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/core
            - github.com/infra-lsp/infra-lsp/internal/docs
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/catalog/knowledge
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/python/eval
            - github.com/infra-lsp/infra-lsp/internal/python/ide/lookup
            - github.com/infra-lsp/infra-lsp/internal/python/imports
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/python/migrate
            - github.com/infra-lsp/infra-lsp/internal/python/spell
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/text
        python-upgradeimpact:
          <<: *internal
          files: ["**/internal/python/upgradeimpact/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/lists
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/python/eval
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/python/lint
            - github.com/infra-lsp/infra-lsp/internal/python/spell
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/upgrade
        yamlprogram:
          <<: *internal
          files: ["**/internal/yamlprogram/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/candidates
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/core
            - github.com/infra-lsp/infra-lsp/internal/docs
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/upgrade
            - github.com/infra-lsp/infra-lsp/internal/yaml
        project:
          <<: *internal
          files: ["**/internal/project/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/baseline
            - github.com/infra-lsp/infra-lsp/internal/catalog/sdk
            - github.com/infra-lsp/infra-lsp/internal/filestate
            - github.com/infra-lsp/infra-lsp/internal/fserror
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/yaml
        workspace:
          <<: *internal
          files: ["**/internal/workspace/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog
            - github.com/infra-lsp/infra-lsp/internal/filestate
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/fserror
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/project
            - github.com/infra-lsp/infra-lsp/internal/python/eval
            - github.com/infra-lsp/infra-lsp/internal/python/imports
            - github.com/infra-lsp/infra-lsp/internal/python/index
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
            - github.com/infra-lsp/infra-lsp/internal/stack
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/yaml
        search:
          <<: *internal
          files: ["**/internal/search/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/knowledge
            - github.com/infra-lsp/infra-lsp/internal/lists
        pydoc:
          <<: *internal
          files: ["**/internal/python/pydoc/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/python/syntax
        service:
          <<: *internal
          files: ["**/internal/service/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/search
            - github.com/infra-lsp/infra-lsp/internal/baseline
            - github.com/infra-lsp/infra-lsp/internal/suggest
            - github.com/infra-lsp/infra-lsp/internal/candidates
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/catalog/knowledge
            - github.com/infra-lsp/infra-lsp/internal/catalog/schema
            - github.com/infra-lsp/infra-lsp/internal/docs
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/fserror
            - github.com/infra-lsp/infra-lsp/internal/git
            - github.com/infra-lsp/infra-lsp/internal/impact
            - github.com/infra-lsp/infra-lsp/internal/inventory
            - github.com/infra-lsp/infra-lsp/internal/memo
            - github.com/infra-lsp/infra-lsp/internal/model
            - github.com/infra-lsp/infra-lsp/internal/outputs
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/project
            - github.com/infra-lsp/infra-lsp/internal/python/
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/stack
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/upgrade
            - github.com/infra-lsp/infra-lsp/internal/urn
            - github.com/infra-lsp/infra-lsp/internal/workspace
            - github.com/infra-lsp/infra-lsp/internal/yaml
        doctor:
          <<: *internal
          files: ["**/internal/doctor/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/project
            - github.com/infra-lsp/infra-lsp/internal/service
            - github.com/infra-lsp/infra-lsp/internal/terminal
        lsp:
          <<: *internal
          files: ["**/internal/lsp/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/candidates
            - github.com/infra-lsp/infra-lsp/internal/doctor
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/inventory
            - github.com/infra-lsp/infra-lsp/internal/lsp
            - github.com/infra-lsp/infra-lsp/internal/project
            - github.com/infra-lsp/infra-lsp/internal/service
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/workspace
        cli:
          <<: *internal
          files: ["**/internal/cli/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/doctext
            - github.com/infra-lsp/infra-lsp/internal/baseline
            - github.com/infra-lsp/infra-lsp/internal/catalog$
            - github.com/infra-lsp/infra-lsp/internal/doctor
            - github.com/infra-lsp/infra-lsp/internal/finding
            - github.com/infra-lsp/infra-lsp/internal/fserror
            - github.com/infra-lsp/infra-lsp/internal/impact
            - github.com/infra-lsp/infra-lsp/internal/inventory
            - github.com/infra-lsp/infra-lsp/internal/parallel
            - github.com/infra-lsp/infra-lsp/internal/project
            - github.com/infra-lsp/infra-lsp/internal/python/migrate
            - github.com/infra-lsp/infra-lsp/internal/rules
            - github.com/infra-lsp/infra-lsp/internal/service
            - github.com/infra-lsp/infra-lsp/internal/terminal
            - github.com/infra-lsp/infra-lsp/internal/text
            - github.com/infra-lsp/infra-lsp/internal/upgrade
            - github.com/infra-lsp/infra-lsp/internal/workspace
        # A tool's answer is the text of its command.
        mcp:
          <<: *internal
          files: ["**/internal/mcp/**", "!$test"]
          allow:
            - github.com/infra-lsp/infra-lsp/internal/cli
            - github.com/infra-lsp/infra-lsp/internal/service
            - github.com/infra-lsp/infra-lsp/internal/terminal
            - github.com/infra-lsp/infra-lsp/internal/workspace
        product:
          files: ["**/cmd/**", "**/internal/**", "!**/internal/git/**", "!$test"]
          deny:
            - pkg: os/exec
              desc: the product starts no program but git, to read a revision
        network:
          files: ["**/cmd/**", "**/internal/**", "!$test"]
          deny:
            - pkg: net/http
              desc: the product uses no network
        protocol:
          files: ["**/cmd/**", "**/internal/**", "!**/internal/lsp/**", "!$test"]
          deny:
            - pkg: go.lsp.dev
              desc: only package lsp speaks the protocol
        flags:
          files: ["**/internal/**"]
          deny:
            - pkg: github.com/spf13/cobra
              desc: only the command parses arguments
    misspell:
      # Tests of "did you mean" are misspelled on purpose.
      mode: restricted
formatters:
  enable:
    - gofmt
