# Attaches a binary and a Python wheel for each system to a release, when that is published.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs a glibc as new as the one that it was built with, so this is an old system.
          - { runner: ubuntu-22.04, archive: petri-linux-x86_64.tar.gz }
          - { runner: windows-2022, archive: petri-windows-x86_64.zip }
          - { runner: macos-14, archive: petri-macos-arm64.tar.gz }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      ARCHIVE: ${{ matrix.archive }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo install --locked --path . --root installed
      - name: Try the binary
        run: installed/bin/petri run --pattern acorn -g 5206
      - name: Pack it with the manual and the font's licence
        run: |
          mv installed/bin petri
          cp -r README.md CHANGELOG.md docs petri
          cp assets/fonts/LICENSE.txt petri/Inter-LICENSE.txt
          case "$ARCHIVE" in
            *.zip) 7z a "$ARCHIVE" petri ;;
            *) tar -czf "$ARCHIVE" petri ;;
          esac
      - run: gh release upload "$TAG" "$ARCHIVE" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}

  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-22.04, windows-2022, macos-14]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      # On Linux this builds in an old system's container, so that the wheel suits nearly all.
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: python
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: auto
          args: --release --out ../wheels
      - name: Try the wheel
        run: |
          python -m pip install wheels/*.whl
          python python/examples/collisions.py
        env:
          PYTHONUTF8: "1"
      - run: gh release upload "$TAG" wheels/*.whl --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
