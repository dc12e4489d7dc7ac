name: publish

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # A rehearsal: it builds and tests everything, and publishes nothing.

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  pure:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install build && python -m build
      - name: The tag must be the package's version
        if: github.event_name == 'push'
        run: test -f "dist/scorpion_solitaire-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v7
        with:
          name: dist-pure
          path: dist/

  compiled:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: pypa/cibuildwheel@v4.4.0
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: wheelhouse/*.whl

  publish:
    # A run by hand can be started on a tag too, so the ref alone does not decide.
    if: github.event_name == 'push' && startsWith(github.ref, 'refs/tags/v')
    needs: [tests, pure, compiled]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist/
      - uses: pypa/gh-action-pypi-publish@release/v1
