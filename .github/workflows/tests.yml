name: Tests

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
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.12"
      - name: Install a sound server, a display and real Danish voices
        if: runner.os == 'Linux'
        run: >-
          sudo apt-get update && sudo apt-get install -y --no-install-recommends
          espeak-ng libportaudio2 libasound2-plugins pulseaudio pulseaudio-utils xvfb xauth xdotool
          ktuberling-data tuxpaint-stamps-default
      - run: uv run --extra voice pytest
        env:
          KAKERLAK_TEST_DOWNLOADS: "1"
