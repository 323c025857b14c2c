name: Tests and bundles

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv run scripts/test.py
        env:
          KAKERLAK_TEST_DOWNLOADS: "1"

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs on the release that built it and on later ones, so that is an old one.
        os: [ubuntu-22.04, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv run scripts/bundle.py
      - run: uv run scripts/test.py --numprocesses=0 tests/scripts/test_bundle.py
        env:
          KAKERLAK_BUNDLE: dist/kakerlak
      - uses: actions/upload-artifact@v4
        with:
          name: kakerlak-${{ matrix.os }}
          path: dist/*.zip
          compression-level: 0
          if-no-files-found: error
