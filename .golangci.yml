version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, misspell, unconvert, unparam, usestdlibvars]
  settings:
    depguard:
      rules:
        goroutines:
          files: ["!**/sim/parallel/*.go"]
          deny:
            - pkg: golang.org/x/sync/errgroup
              desc: use sim/parallel, which passes a panic on
    misspell:
      locale: ""
  exclusions:
    presets: [std-error-handling]
