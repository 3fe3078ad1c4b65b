# make install copies into $(DESTDIR)$(PREFIX). make dist packs the same tree with the libraries that it needs.
VERSION := $(shell sed -n 's/.*define GPUCOMPAT_VERSION "\(.*\)"/\1/p' include/gpucompat/base/product.h)
DIST := gpucompat-$(VERSION)-linux-$(shell uname -m)
DIST_FOLDER ?= $(BUILD)

.PHONY: install dist
install: all
	@scripts/install '$(BUILD)' '$(DESTDIR)$(PREFIX)'

dist: all
	@scripts/need dist
	@CC='$(CC)' scripts/dist '$(BUILD)' '$(DIST_FOLDER)/$(DIST).tar.gz'
