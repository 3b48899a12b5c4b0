version: 2
project_name: bfgp

builds:
  - main: ./cmd/bfgp
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - README.md
      - CHANGELOG.md
      - docs/*.md
      - examples/**/*
      - src: scripts/learn
        strip_parent: true
      - src: scripts/plan
        strip_parent: true

checksum:
  name_template: checksums.txt

release:
  disable: true
