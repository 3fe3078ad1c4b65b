# make            builds $(BUILD)/gpucompat          make install   PREFIX, DESTDIR
# make demo       resolves the examples              make dist      a relocatable tarball
# make check      runs the tests                     make bench     times it beside Julia's Pkg
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2
# Added to every compilation and link, for sanitizers and -Werror.
EXTRA ?=

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wcast-qual -Wvla
C_OPTIONS := -std=c11 -D_GNU_SOURCE -Iinclude $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
CXX_OPTIONS := -std=c++17 -Iinclude $(WARNINGS)
COMPILE = $(CC) $(C_OPTIONS) $(CPPFLAGS) $(CFLAGS) $(EXTRA) -MMD -MP
# The C++ runtime is linked statically because loading it would take longer than a small resolve.
LINK = $(CXX) -static-libstdc++ -static-libgcc -Wl,--as-needed,--gc-sections $(LDFLAGS) $(EXTRA)
LIBRARIES := -lsolv -lyaml -lcjson -pthread -ldl

SOURCES := $(filter-out src/cli/main.c,$(wildcard src/*/*.c src/ecosystem/*/*.c src/evidence/*/*.c))
EMBEDDED := $(sort $(wildcard data/*.txt data/*.yaml data/catalog/*.yaml registry-snapshots/*.yaml))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/src/base/toml.o $(BUILD)/embedded.o
ARCHIVE := $(BUILD)/libgpucompat.a

.PHONY: all clean
.DELETE_ON_ERROR:
all: $(BUILD)/gpucompat

$(BUILD)/gpucompat: $(BUILD)/src/cli/main.o $(ARCHIVE)
	$(LINK) -o $@ $^ $(LIBRARIES)

$(ARCHIVE): $(OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/%.o: %.c | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -c -o $@ $<

$(BUILD)/%.o: %.cpp | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) $(CXX_OPTIONS) $(CPPFLAGS) $(CXXFLAGS) $(EXTRA) -MMD -MP -c -o $@ $<

$(BUILD)/embedded.o: scripts/embed $(EMBEDDED) | $(BUILD)/libraries-found
	@scripts/embed $(EMBEDDED) | $(CC) -Iinclude $(CFLAGS) -x c -c -o $@ -

$(BUILD)/libraries-found: scripts/packages/build
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' scripts/need build
	@mkdir -p $(@D)
	@touch $@

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard mk/*.mk))
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
