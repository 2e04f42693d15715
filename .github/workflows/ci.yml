name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-latest
    container: rust:1.95-trixie
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with:
          path: fixtures/good/core.xml
          base-url: https://www.example.com/
          args: --deny-warnings
