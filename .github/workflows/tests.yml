name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      # Each of these systems has Chrome, so a browser test that is skipped is a failure.
      RULEKEEPER_NEED_BROWSER: "1"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: RULEKEEPER_BROWSER=google-chrome .ci/run
      - if: runner.os != 'Linux'
        run: python scripts/test
