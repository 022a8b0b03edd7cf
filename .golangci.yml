version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      locale: ""
  exclusions:
    presets: [std-error-handling]
