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
        engine:
          files: ["**/sim/**", "!$test", "!**/simtest/**"]
          deny:
            - {pkg: ogdlab/scenarios, desc: imports run from tui to scenarios to sim}
            - {pkg: ogdlab/tui, desc: imports run from tui to scenarios to sim}
            - {pkg: os, desc: the engine has no files}
        scenarios:
          files: ["**/scenarios/**"]
          deny:
            - {pkg: ogdlab/tui, desc: imports run from tui to scenarios to sim}
        screenless:
          files: ["**/tui/cli/**", "**/tui/scene/**", "**/tui/picture/**", "**/tui/render/**", "**/tui/playback/**"]
          deny:
            - {pkg: ogdlab/tui/screens, desc: only tui and the screens import a screen}
    misspell:
      locale: ""
  exclusions:
    presets: [std-error-handling]
