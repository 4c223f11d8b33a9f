name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      # As the message about Pango advises, and with no library path set.
      - if: runner.os == 'macOS'
        run: brew install weasyprint
      - if: runner.os == 'Windows'
        run: C:\msys64\usr\bin\pacman -Sy --noconfirm mingw-w64-ucrt-x86_64-pango
      - run: python -m pip install --editable ".[dev]"
      - run: atlas build
      - run: python -m pytest --numprocesses auto --dist loadscope -m "not slow"

  other-browsers:
    strategy:
      fail-fast: false
      matrix:
        browser: [firefox, webkit]
    runs-on: ubuntu-latest
    env:
      ATLAS_BROWSER: ${{ matrix.browser }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[dev]"
      - run: python -m playwright install --with-deps ${{ matrix.browser }}
      - run: python -m pytest --numprocesses auto --dist loadscope tests/views/site tests/serve
