name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          # Linked statically, so that they run on any host's build image.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      NAME: sitemaplint-${{ github.ref_name }}-${{ matrix.target }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
      - name: Build and try the binary
        run: |
          cargo install --locked --profile dist --target "$TARGET" --path . --root "$NAME" --no-track --target-dir target
          "$NAME/bin/sitemaplint" check fixtures/good/core.xml
          "$NAME/bin/sitemaplint" man "$NAME/share/man/man1"
          cp README.md LICENSE-* "$NAME"
          mkdir dist
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      # zig links against glibc 2.17, whatever the runner has.
      - if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/wheel" && . "$RUNNER_TEMP/wheel/bin/activate"
          pip install 'maturin[zig]'
          maturin build --zig --compatibility manylinux2014 --out dist
      - if: runner.os != 'Linux'
        run: pipx run maturin build --out dist
      - name: Pack for npm
        run: |
          node npm/pack.mjs dist "$NAME"/bin/sitemaplint*
          if [ "$TARGET" = x86_64-unknown-linux-musl ]; then node npm/pack.mjs dist; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
