# Builds the program for each system and the npm package, and attaches them to a draft release.
# A run by hand on a branch drafts the version in Cargo.toml, which is tagged once the draft is published.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: release

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      version: ${{ steps.version.outputs.version }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Check that the crate, the package and the tag agree
        id: version
        run: |
          version=$(sed -n '/^version = /{s/.*"\(.*\)"/\1/p;q}' Cargo.toml)
          package=$(jq --raw-output .version js/package.json)
          if [[ $package != "$version" ]]; then
            echo "::error::js/package.json is at $package, and Cargo.toml at $version."
            exit 1
          fi
          if [[ $GITHUB_REF_TYPE == tag && $GITHUB_REF_NAME != "v$version" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, and Cargo.toml is at $version."
            exit 1
          fi
          echo "version=$version" >>"$GITHUB_OUTPUT"

  program:
    name: ${{ matrix.target }}
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - target: x86_64-unknown-linux-gnu
            runner: ubuntu-24.04
            # A binary needs a glibc as new as its builder's, and Debian 12's is older than the runner's.
            container: rust:1-bookworm
          - target: aarch64-apple-darwin
            runner: macos-15
          - target: x86_64-apple-darwin
            runner: macos-15-intel
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
            suffix: .exe
            # So that it starts without the Visual C++ redistributable.
            rustflags: -C target-feature=+crt-static
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/dist/reelcheck${{ matrix.suffix }}
      NAME: reelcheck-${{ needs.version.outputs.version }}-${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
      - name: Build
        run: cargo build --profile dist --locked --target "$TARGET"
      - name: Check the fixtures
        run: |
          "$PROGRAM" --version
          "$PROGRAM" check fixtures
      - name: Pack
        run: |
          mkdir "$NAME" assets
          cp "$PROGRAM" README.md LICENSE-APACHE LICENSE-MIT "$NAME"
          # The README links to these.
          cp -R docs fixtures screenshots "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "assets/$NAME.zip" "$NAME"
          else
            COPYFILE_DISABLE=1 tar -czf "assets/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: assets
          if-no-files-found: error

  package:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - name: Pack
        working-directory: js
        run: |
          mkdir ../assets
          npm ci
          npm pack --pack-destination ../assets
      - uses: actions/upload-artifact@v6
        with:
          name: npm
          path: assets
          if-no-files-found: error

  # The one job that can write, and it runs none of the project's code or dependencies.
  draft:
    needs: [version, program, package]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: assets
          merge-multiple: true
      - name: Write the sums
        working-directory: assets
        run: sha256sum reelcheck-* | tee SHA256SUMS
      - name: Attach everything to a draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: v${{ needs.version.outputs.version }}
        run: |
          if tagged=$(gh api "repos/$GH_REPO/commits/tags/$TAG" --jq .sha 2>/dev/null) && [[ $tagged != "$GITHUB_SHA" ]]; then
            echo "::error::$TAG is on another commit. Run this on the tag, or raise the version."
            exit 1
          fi
          if ! is_draft=$(gh release view "$TAG" --json isDraft --jq .isDraft); then
            gh release create "$TAG" assets/* --draft --target "$GITHUB_SHA" --title "reelcheck $TAG" --generate-notes
          elif [[ $is_draft == true ]]; then
            gh release upload "$TAG" assets/* --clobber
            gh release edit "$TAG" --draft --target "$GITHUB_SHA"
          else
            echo "::error::$TAG is published, so its files stay as they are."
            exit 1
          fi
