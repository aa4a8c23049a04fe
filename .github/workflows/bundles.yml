# NOT YET RUN: actionlint accepts this workflow, but it has never run on GitHub, and the Windows and
# macOS recipes have never run anywhere. .ci/run builds and tries the Linux bundle.
name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    # The oldest that Qt's wheels allow, since a bundle needs its builder's glibc or newer.
    runs-on: ubuntu-22.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/install-packages
      - run: uv run packaging/build.py bundle
      - run: uv run --extra ocr pytest -m bundle
      - run: uv run packaging/build.py wheelhouse
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: dist/reviewer-*
      - name: Pass on the licence texts that Qt's wheels lack
        uses: actions/upload-artifact@v5
        with:
          name: licence-texts
          path: /usr/share/common-licenses/

  others:
    name: ${{ matrix.system }} (not yet run)
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v6
        with:
          name: licence-texts
          path: licence-texts
      - if: runner.os == 'Windows'
        run: choco install innosetup --yes --no-progress
      - run: uv run packaging/build.py bundle --licence-texts licence-texts
      - run: uv run packaging/build.py wheelhouse

      - name: Install it
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item dist/*-setup.exe) -ArgumentList '/VERYSILENT', '/SUPPRESSMSGBOXES'
          Add-Content $env:GITHUB_PATH "$env:LOCALAPPDATA\Programs\Reviewer"
      - name: Mount it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          echo "$RUNNER_TEMP/image/Reviewer.app/Contents/MacOS" >>"$GITHUB_PATH"
      - name: Use it
        run: |
          reviewer doctor
          reviewer -w work import resources/sample/day-1.jsonl --guidance resources/sample/guidance.json
          reviewer -w work run
          reviewer -w work export out
          grep -q '"verdict"' out/*/selections.jsonl

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: dist/reviewer-*
