PREFIX ?= /usr/local
# Passed to every build of this package, as in `make test SWIFT_FLAGS=--verbose`.
SWIFT_FLAGS ?=

# Some shells leave the tilde in `PREFIX=~/.local` as it is.
INSTALL_ROOT := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
BUNDLE ?= .build/RelataBundle
DEMO := $(CURDIR)/Examples/Demo

.PHONY: build setup test test-integration demo podcasts lint install bundle bench bench-objectbox

build: setup
	swift build $(SWIFT_FLAGS)

setup:
	@Scripts/setup

test: setup
	swift test $(SWIFT_FLAGS)

# Slow: these build Relata from scratch, as a user's package and the pre-commit framework do.
test-integration: setup
	RELATA_INTEGRATION=1 swift test $(SWIFT_FLAGS) --filter IntegrationTests
	@# A filter that matches nothing would pass.
	swift test list --skip-build $(SWIFT_FLAGS) | grep '^IntegrationTests' >/dev/null

# The command plugin and the demo's build plugin share one build of the generator.
demo: setup
	swift package --package-path "$(DEMO)" --allow-writing-to-package-directory relata \
		generate "$(CURDIR)/Examples/Schemas/Campus.relata.yaml" --output "$(DEMO)/.build/Campus"
	swift run --package-path "$(DEMO)" Demo

podcasts: setup
	cd Examples/Podcasts && swift build && for command in "sync feeds.json" sidebar timeline "search caf"; do \
		swift run --skip-build Podcasts .build/pods.sqlite $$command || exit 1; done

lint:
	find . \( -name '.?*' -o -name Released -o -name Golden -o -name Generated \) -prune -o -name '*.swift' -print0 \
		| xargs -0 swift format lint --strict --parallel
	swift format lint --strict --parallel --configuration .swift-format-docs --recursive Sources Support
	for script in Support/Parse/*.js Scripts/*.js; do node --check "$$script" || exit 1; done

install: setup
	swift build -c release --product relata $(SWIFT_FLAGS)
	install -d "$(DESTDIR)$(INSTALL_ROOT)/bin"
	install -m 755 "$$(swift build -c release --show-bin-path $(SWIFT_FLAGS))/relata" "$(DESTDIR)$(INSTALL_ROOT)/bin"

# Built apart, since its flags would make the next `make install` or `make bench` compile everything again.
bundle: setup
	Scripts/bundle "$(BUNDLE)" --scratch-path .build/static $(SWIFT_FLAGS)

# `make bench ONLY=runtime` runs some of the groups that docs/performance.md lists.
bench: setup
	swift build -c release --product relata
	swift build -c release --package-path Benchmarks
	swift run -c release --package-path Benchmarks --skip-build Benchmarks \
		"$$(swift build -c release --show-bin-path)/relata" $(ONLY)

# Needs RELATA_OBJECTBOX_MODULE, as docs/objectbox.md describes.
bench-objectbox: setup
	swift run relata generate Benchmarks/ObjectBox/Speed.relata.yaml --single-file --output .build/objectbox
	swiftc -O -wmo -swift-version 6 Benchmarks/ObjectBox/*.swift .build/objectbox/Speed.relata.swift \
		-I "$(RELATA_OBJECTBOX_MODULE)" -I "$(RELATA_OBJECTBOX_MODULE)/include" -L "$(RELATA_OBJECTBOX_MODULE)" \
		-lObjectBox -Xlinker -rpath -Xlinker "$(RELATA_OBJECTBOX_MODULE)" -o .build/objectbox/speed
	.build/objectbox/speed .build/objectbox
