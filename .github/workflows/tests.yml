name: tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 0 # The package step cannot install from a shallow clone.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - run: bash .ci/run

  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        compiled: ["0", "1"]
    runs-on: ${{ matrix.os }}
    env:
      HATCH_BUILD_HOOK_ENABLE_MYPYC: ${{ matrix.compiled }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install ".[test]"
      - if: matrix.compiled == '1'
        run: scorpion --version | grep compiled
        shell: bash
      - run: python -m pytest -n auto
