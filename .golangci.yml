version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - durationcheck
    - errorlint
    - misspell
    - nilnesserr
    - rowserrcheck
    - unconvert
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
