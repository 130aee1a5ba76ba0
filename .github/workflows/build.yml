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
    # Linking against glibc 2.28 lets the download run on Debian 10, Ubuntu 20.04 and RHEL 8.
    container: ${{ matrix.container }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86-64, runner: ubuntu-24.04, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { name: linux-arm64, runner: ubuntu-24.04-arm, container: quay.io/pypa/manylinux_2_28_aarch64 }
          - { name: windows-x86-64, runner: windows-2025, suffix: .exe }
          - { name: windows-arm64, runner: windows-11-arm, suffix: .exe }
          - { name: macos-x86-64, runner: macos-15-intel }
          - { name: macos-arm64, runner: macos-15 }
    defaults:
      run:
        shell: bash
    env:
      PROGRAM: target/release/backrank${{ matrix.suffix }}
      ARCHIVE: backrank-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - name: Test
        run: |
          # macOS allows only 256 open files at first.
          if [[ $RUNNER_OS == macOS ]]; then ulimit -n 4096; fi
          cargo test --locked --workspace
      - run: cargo build --locked --release
      - name: Check that the program searches and has tablebases
        run: |
          "$PROGRAM" bench
          echo "setoption name SyzygyPath value docs" | "$PROGRAM" | grep "found 0 WDL"
      - name: Pack
        run: |
          mkdir dist
          cp "$PROGRAM" LICENSE README.md dist
          .ci/licences > dist/THIRD-PARTY-LICENCES.txt
          cd dist
          if [[ $RUNNER_OS == Windows ]]; then 7z a "../$ARCHIVE.zip" ./*; else tar -czf "../$ARCHIVE.tar.gz" ./*; fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: backrank-${{ matrix.name }}.*

  oldest-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@1.94.0
      - run: cargo check --locked --workspace --all-features

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make npm site
      - uses: actions/upload-artifact@v6
        with:
          name: npm
          path: dist/backrank-*.tgz
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site

  pages:
    if: github.ref == 'refs/heads/main'
    needs: web
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    # The platforms that were built are released, even if another failed.
    if: ${{ !cancelled() && startsWith(github.ref, 'refs/tags/v') }}
    needs: [build, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum backrank-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" backrank-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
