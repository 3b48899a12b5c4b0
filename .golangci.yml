version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits # the fastest searches take a millisecond, start-up included
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      # The floors of docs/architecture.md: each imports only itself and those before it. Tests may import any.
      rules:
        checker: # apart from all that it checks
          files: ["**/internal/checker/*.go", "!$test"]
          list-mode: lax
          deny: &ours [{pkg: bfgp/, desc: "it is on a higher floor; see docs/architecture.md"}]
          allow: [bfgp/pointers, bfgp/internal/files, bfgp/translator]
        model:
          files: ["${base-path}/pointers/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [bfgp/pointers]
        ground:
          files: ["${base-path}/internal/files/**", "${base-path}/internal/limits/**", "${base-path}/internal/work/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [bfgp/pointers, bfgp/internal/files, bfgp/internal/limits, bfgp/internal/work]
        queries:
          files: ["${base-path}/internal/query/**", "${base-path}/internal/number/**", "${base-path}/internal/derive/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [bfgp/pointers, bfgp/internal/files, bfgp/internal/limits, bfgp/internal/work, bfgp/internal/query, bfgp/internal/number, bfgp/internal/derive]
        planning:
          files: ["${base-path}/internal/planning/**", "${base-path}/internal/task/**", "${base-path}/internal/network/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [bfgp/pointers, bfgp/internal/files, bfgp/internal/limits, bfgp/internal/work, bfgp/internal/query, bfgp/internal/number, bfgp/internal/derive, bfgp/internal/planning, bfgp/internal/task, bfgp/internal/network]
        input:
          files: ["${base-path}/translator/**", "${base-path}/domains/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [bfgp/pointers, bfgp/internal/files, bfgp/internal/limits, bfgp/internal/work, bfgp/internal/query, bfgp/internal/number, bfgp/internal/derive, bfgp/internal/planning, bfgp/internal/task, bfgp/internal/network, bfgp/translator, bfgp/domains]
        machine:
          files: ["${base-path}/ram/*.go", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [bfgp/pointers, bfgp/internal/files, bfgp/internal/limits, bfgp/internal/work, bfgp/internal/query, bfgp/internal/number, bfgp/internal/derive, bfgp/internal/planning, bfgp/internal/task, bfgp/internal/network, bfgp/translator, bfgp/domains, bfgp/ram$]
        families:
          files: ["${base-path}/internal/family/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [bfgp/pointers, bfgp/internal/files, bfgp/internal/limits, bfgp/internal/work, bfgp/internal/query, bfgp/internal/number, bfgp/internal/derive, bfgp/internal/planning, bfgp/internal/task, bfgp/internal/network, bfgp/translator, bfgp/domains, bfgp/internal/checker]
        programs:
          files: ["${base-path}/internal/program/**", "${base-path}/ram/pseudo/**", "${base-path}/ram/export/**", "${base-path}/validate/**", "${base-path}/internal/report/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [bfgp/pointers, bfgp/internal/files, bfgp/internal/limits, bfgp/internal/work, bfgp/internal/query, bfgp/internal/number, bfgp/internal/derive, bfgp/internal/planning, bfgp/internal/task, bfgp/internal/network, bfgp/translator, bfgp/domains, bfgp/internal/program, bfgp/validate, bfgp/internal/report, bfgp/ram, bfgp/internal/checker, bfgp/internal/family]
        services:
          files: ["${base-path}/internal/llm/**", "${base-path}/internal/heuristic/**", "${base-path}/internal/cluster/**", "${base-path}/internal/study/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [bfgp/pointers, bfgp/translator, bfgp/domains, bfgp/validate, bfgp/ram, bfgp/internal]
        synthesis:
          files: ["${base-path}/bfgp/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow: [bfgp/pointers, bfgp/translator, bfgp/domains, bfgp/validate, bfgp/ram, bfgp/internal, bfgp/bfgp, bfgp/docs]
    gocritic:
      disabled-checks:
        - appendAssign # appending into a reused buffer is how hot paths avoid allocating
    staticcheck:
      checks: [all, -QF1001, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022] # De Morgan is taste; revive covers the rest
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Close, Flush, Remove and printing

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
