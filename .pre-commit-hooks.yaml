# These are Go hooks on purpose. A Python hook runs with VIRTUAL_ENV and python3 set to its own
# virtualenv, which would hide the project's SDKs. They run serially because a value may be built in
# one file and used in another, and infra-lsp spreads its work over the cores itself.
- id: infra-lsp-fix
  name: infra-lsp fix
  description: Rewrite Pulumi Args classes as dict literals.
  entry: infra-lsp fix
  language: golang
  types: [python]
  require_serial: true
  minimum_pre_commit_version: "3.0.0"

- id: infra-lsp-check
  name: infra-lsp check
  description: Check a Pulumi program against its installed SDKs.
  entry: infra-lsp check
  language: golang
  files: '\.py$|(^|/)Pulumi(\.[^/]+)?\.ya?ml$|(^|/)Main\.(yaml|json)$'
  require_serial: true
  minimum_pre_commit_version: "3.0.0"
