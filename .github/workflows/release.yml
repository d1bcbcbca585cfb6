name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  build:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
      - name: Verify the checksums and that the binary's version matches the tag
        run: |
          sha256sum --check ./*.sha256
          mkdir unpacked
          tar -xzf ghcache-*-linux-x86_64.tar.gz --strip-components=1 -C unpacked
          test "$(unpacked/bin/ghcache --version)" = "ghcache ${GITHUB_REF_NAME#v}"
      - name: Create the release and upload the artifacts
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          awk '/^## / { section++; next } section == 1' unpacked/share/doc/ghcache/CHANGELOG.md >notes.md
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "ghcache ${GITHUB_REF_NAME#v}" --notes-file notes.md ghcache[-_]*
