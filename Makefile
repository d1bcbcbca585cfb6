PREFIX ?= /usr/local
DESTDIR ?=
SWIFTFLAGS ?=
SUITES ?= bookworm trixie

BINARY = .build/release/ghcache
PACKAGES = pkg-config libsqlite3-dev libcurl4-openssl-dev libpng-dev libturbojpeg0-dev libgif-dev \
	libchafa-dev libglib2.0-dev libyaml-dev libmd4c-dev zlib1g-dev ca-certificates

.PHONY: build test lint demo bench install uninstall deb dist trial clean packages
.NOTPARALLEL:

# --disable-local-rpath prevents the binary from loading libraries from its own directory.
build: packages
	swift build -c release --product ghcache --disable-local-rpath $(SWIFTFLAGS)

test: packages
	@scripts/install-packages openssl curl jq chromium neovim zsh fish groff-base sqlite3 util-linux
	swift test $(SWIFTFLAGS)

lint:
	swift format lint --strict -r Package.swift migrations Sources Tests

demo: build
	swift build -c release --product fake-github $(SWIFTFLAGS)
	@scripts/demo

bench: build
	scripts/bench

# Under sudo, `install` uses the binary from an earlier `make build`: root may not have swift in its PATH, and must not
# create root-owned files in .build.
install: packages $(if $(SUDO_USER),,$(if $(shell command -v swift),build))
	@PREFIX='$(PREFIX)' DESTDIR='$(DESTDIR)' scripts/install $(BINARY)

uninstall:
	@PREFIX='$(PREFIX)' DESTDIR='$(DESTDIR)' scripts/uninstall

deb: build
	@scripts/install-packages dpkg-dev binutils
	@scripts/build-deb $(BINARY) .build

# build-archive links its binary at $(BINARY), so the package's binary must be built after it.
dist: packages
	@scripts/install-packages dpkg-dev binutils gcc xz-utils
	@rm -rf .build/dist && mkdir -p .build/dist
	@SWIFTFLAGS='$(SWIFTFLAGS)' scripts/build-archive .build/dist
	@$(MAKE) --no-print-directory build
	@scripts/build-deb $(BINARY) .build/dist
	@cd .build/dist && for package in *.deb; do sha256sum $$package >$$package.sha256; done

# Smoke-tests the release archive and package on each Debian release in $(SUITES).
trial: dist
	@scripts/install-packages mmdebstrap
	swift build -c release --product fake-github $(SWIFTFLAGS)
	for suite in $(SUITES); do scripts/test-release $$suite .build/dist/*-linux-*.tar.gz .build/dist/*.deb || exit; done

clean:
	rm -rf .build

packages:
	@scripts/install-packages $(PACKAGES)
