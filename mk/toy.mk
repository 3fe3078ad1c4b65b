# gpucompat with one more ecosystem, for tests/cases/ecosystem. Its table comes before the archive's.
test-programs: $(BUILD)/tests/toy/gpucompat

$(BUILD)/tests/toy/gpucompat: $(BUILD)/src/cli/main.o $(BUILD)/tests/toy/ecosystem.o $(ARCHIVE)
	@$(LINK) -o $@ $^ $(LIBRARIES)
