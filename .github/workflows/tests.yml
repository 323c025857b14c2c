name: Tests, bundles and release

# Every push is tested and built. A tag such as v1.0.0 is also published.
on: [push, pull_request]

permissions:
  contents: read

env:
  UV_PYTHON_PREFERENCE: only-managed # A runner's own Python may need a newer system than the families have.

jobs:
  tag:
    if: startsWith(github.ref, 'refs/tags/v')
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
      - run: python3 scripts/release.py check --tag "$GITHUB_REF_NAME"

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - run: uv run scripts/test.py
        env:
          KAKERLAK_TEST_DOWNLOADS: "1"

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs a glibc as new as the one that built it, so that is an old one.
          - { os: ubuntu-latest, container: "ubuntu:22.04" }
          - { os: macos-latest }
          - { os: macos-15-intel }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    env:
      DEBIAN_FRONTEND: noninteractive
    steps:
      - if: matrix.container
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - run: uv run scripts/release.py bundle
      - run: uv run scripts/test.py --numprocesses=0 tests/scripts/test_bundle.py
        env:
          KAKERLAK_BUNDLE: dist/kakerlak
      - uses: actions/upload-artifact@v6
        with:
          name: kakerlak-${{ matrix.os }}
          path: dist/*.zip
          compression-level: 0
          if-no-files-found: error

  release:
    needs: [tag, tests, bundle]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: python3 scripts/release.py describe publish --tag "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
