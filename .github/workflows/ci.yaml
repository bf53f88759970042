name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
    - uses: actions/checkout@v5
      with:
        fetch-depth: 0 # The upgrade test builds the last release.
    - uses: actions/setup-go@v6
      with:
        go-version-file: go.mod
    - uses: actions/cache@v4
      with:
        path: ~/.cache/preview-operator
        key: tools-${{ hashFiles('hack/install', 'hack/tools/**') }}
    - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends prometheus
    - run: .ci/run
