name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test

  binaries:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        # With its C library built in, a binary runs on an old cluster, and on a Windows with no
        # Visual C++ runtime. On Linux that is glibc, so that it is as fast as a local build. The runner is
        # pinned, because its glibc decides the oldest kernel that the binary starts on.
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin, flags: "" }
          - { os: macos-latest, target: x86_64-apple-darwin, flags: "" }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    env:
      TRIPLE: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update --target "$TRIPLE"
      - run: cargo +stable build --release --locked --target "$TRIPLE"
      - name: Pack it
        run: |
          cd "target/$TRIPLE/release"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "../../knight-batch-$TRIPLE.zip" knight-batch.exe
          else
            tar -czf "../../knight-batch-$TRIPLE.tar.gz" knight-batch
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: target/knight-batch-*
          if-no-files-found: error

  release:
    needs: binaries
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      # A published release may be immutable, so the files are attached as it is made.
      - run: gh release create "$GITHUB_REF_NAME" knight-batch-* --verify-tag --notes ""
