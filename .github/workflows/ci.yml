name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    # The archive's binary requires this image's glibc version or a later one.
    container: swift:6.3.1-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: .ci/run
      - run: make dist
        env:
          SWIFTFLAGS: -Xswiftc -warnings-as-errors
      - uses: actions/upload-artifact@v5
        with:
          name: dist
          path: .build/dist/
          include-hidden-files: true
          if-no-files-found: error
