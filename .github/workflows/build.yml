name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86-64, runner: ubuntu-22.04 }
          - { name: linux-arm64, runner: ubuntu-22.04-arm }
          - { name: windows-x86-64, runner: windows-2025, suffix: .exe }
          - { name: windows-arm64, runner: windows-11-arm, suffix: .exe }
          - { name: macos-x86-64, runner: macos-15-intel }
          - { name: macos-arm64, runner: macos-15 }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - name: Link the C runtime statically, so that users need not install it
        if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >> "$GITHUB_ENV"
      - run: cargo test --locked --workspace
      - run: cargo build --locked --release
      - run: target/release/backrank bench
      - name: Pack
        run: |
          mkdir dist
          cp "target/release/backrank${{ matrix.suffix }}" LICENSE README.md dist
          tar -czf "backrank-${{ matrix.name }}.tar.gz" -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: backrank-*.tar.gz

  oldest-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.94.0
      - run: cargo check --locked --workspace --all-features

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [build, oldest-rust]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" backrank-*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
