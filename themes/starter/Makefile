ATLAS ?= $(or $(shell command -v atlas),<<command>>)

.PHONY: atlas referee check serve publish

atlas:
	"$(ATLAS)" build

referee:
	"$(ATLAS)" build --referee

check serve publish:
	"$(ATLAS)" $@
