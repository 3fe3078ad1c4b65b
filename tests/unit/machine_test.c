/* Profiles: what is read, what is refused, and that writing loses nothing. */
#include "gpucompat/base/file.h"
#include "gpucompat/cli/cli_machine.h"
#include "gpucompat/gpu/machines.h"
#include "gpucompat/report/machine_report.h"
#include "unit.h"
#include <stdlib.h>
#include <unistd.h>

static struct error err;

static bool load(const char *yaml, struct machine *out)
{
    char path[] = "/tmp/node-XXXXXX.yaml";
    const int fd = mkstemps(path, (int)strlen(".yaml"));
    ck_assert_int_eq(write(fd, yaml, strlen(yaml)), (ssize_t)strlen(yaml));
    close(fd);
    const bool ok = profile_load(unit_arena, path, out, &err);
    unlink(path);
    return ok;
}

/* As typed, and as written back. Schema 1 is a promise: add rows, and change none. */
static const struct {
    const char *typed, *written;
} profiles[] = {
    {"os: Linux", "os: \"linux\"\n"},
    {"drivers:\ndevices:\ninstalled:",
     "drivers:\n  nvidia: none\n  amdgpu: none\n  level-zero: none\ndevices: []\ninstalled: {}\n"},
    {"drivers: {nvidia: 580.126.09, amdgpu: {version: unknown}}",
     "drivers:\n  nvidia: {version: \"580.126.09\"}\n  amdgpu: {version: \"unknown\"}\n"},
    {"drivers:\r\n  nvidia: {version: 550, cuda: 12.10, problem: 'say \"no\" \\'}\r\n  amdgpu: {}\r\n",
     "drivers:\n  nvidia: {version: \"550\", cuda: \"12.10\", problem: \"say \\\"no\\\" \\\\\"}\n  amdgpu: none\n"},
    {"devices: [{vendor: NVIDIA, arch: SM_80}, {arch: 8.0}, {arch: sm80, count: 2}, {arch: sm_90a}, {arch: 12.0}]",
     "devices:\n  - {vendor: nvidia, arch: sm_80, count: 4}\n  - {vendor: nvidia, arch: sm_90}\n  - {vendor: nvidia, "
     "arch: sm_120}\n"},
    {"devices:\n  arch: gfx90A:sramecc+:xnack-\n  problem: no permission",
     "devices:\n  - {vendor: amd, arch: gfx90a, problem: \"no permission\"}\n"},
    {"devices: [{vendor: intel, name: Iris Xe, arch: TGLLP, integrated: Yes, fp64: false, fp16: true, datacenter: no, "
     "memory-mib: 64}]",
     "devices:\n  - {vendor: intel, name: \"Iris Xe\", arch: tgllp, memory-mib: 64, integrated: true, datacenter: "
     "false, fp64: false, fp16: true}\n"},
    {"installed: {cuda-toolkit: [12.10, v11.8], rocm: 6.0.0-91, gcc: [], Our Lib: 2, cmake: unknown, rccl: "
     "2}\nnvcc-host: {clang: 17}",
     "installed:\n  cuda-toolkit: [\"12.10\", \"11.8\"]\n  rocm: \"6.0.0\"\n  gcc: none\n  \"Our Lib\": \"2\"\n  "
     "cmake: unknown\n  rccl: \"2\"\nnvcc-host: {clang: \"17\"}\n"},
};

START_TEST(reads_and_writes)
{
    struct machine machine;
    const char *expected = arena_printf(unit_arena, "schema: 1\nname: \"n\"\n%s", profiles[_i].written);
    ck_assert_msg(load(arena_printf(unit_arena, "name: n\n%s", profiles[_i].typed), &machine), "%s", err.message);
    ck_assert_str_eq(profile_text(unit_arena, &machine), expected);
    ck_assert_msg(load(expected, &machine), "%s", err.message);
    ck_assert_str_eq(profile_text(unit_arena, &machine), expected);
}
END_TEST

static const struct {
    const char *typed;
    uint32_t line;
    const char *message;
} mistakes[] = {
    {"", 1, "not a machine profile"},
    {"- a", 1, "not a machine profile"},
    {"name: a\nschema: 2\nfuture: 1", 2, "not schema 2"},
    {"name: a\ndevises: []", 2, "did you mean devices?"},
    {"name: [a]", 1, "name must be text"},
    {"drivers:\n  nvida: 550", 2, "did you mean nvidia?"},
    {"drivers:\n  amdgpu:\n    cuda: 12", 3, "unknown key cuda"},
    {"drivers:\n  nvidia: latest", 2, "nvidia needs a version"},
    {"drivers:\n  nvidia: [550]", 2, "must be a table"},
    {"devices:\n  - A100", 2, "a device looks like"},
    {"devices:\n  - name: A100", 2, "needs a vendor"},
    {"devices:\n  - vendor: nvdia", 2, "did you mean nvidia?"},
    {"devices:\n  - vendor: nvidia\n    arch: gfx90a", 3, "looks like sm_80"},
    {"devices:\n  - {vendor: nvidia, arch: 8}", 2, "looks like sm_80"},
    {"devices:\n  - {vendor: intel, arch: sm_80}", 2, "looks like pvc"},
    {"devices:\n  - {arch: sm_80, count: 99999999999999999999}", 2, "count must be a whole number"},
    {"devices:\n  - {arch: sm_80, fp64: maybe}", 2, "fp64 must be true or false"},
    {"installed:\n  cuda: 12.6", 2, "did you mean cuda-toolkit?"},
    {"installed:\n  cuda_toolkit: 12.6", 2, "did you mean cuda-toolkit?"},
    {"installed:\n  CUDA: 12.0", 2, "did you mean cuda-toolkit?"},
    {"installed:\n  gcc: 12,4", 2, "not 12,4"},
    {"installed:\n  gcc:\n    - 12\n    - 13.x", 4, "not 13.x"},
    {"nvcc-host: gcc", 1, "names one compiler"},
};

START_TEST(refuses)
{
    struct machine machine;
    ck_assert(!load(mistakes[_i].typed, &machine));
    ck_assert_msg(strstr(err.message, mistakes[_i].message), "%s", err.message);
    ck_assert_uint_eq(err.line, mistakes[_i].line);
    ck_assert_int_eq(err.kind, ERROR_INPUT);
}
END_TEST

START_TEST(keeps_unknown_none_and_broken_apart)
{
    struct machine machine;
    ck_assert(load("os: linux", &machine));
    ck_assert(text_starts_with(machine.name, "node-") && !strchr(machine.name, '.'));
    ck_assert(!machine.devices_known);
    ck_assert_int_eq(machine_installed(&machine, "rocm").presence, PRESENCE_UNKNOWN);

    ck_assert(load("drivers:\n  nvidia: {problem: stub}\n  amdgpu:\ninstalled:\n  gcc:\n    - 12\n    - 13", &machine));
    ck_assert_int_eq(machine.drivers[BACKEND_CUDA].presence, PRESENCE_BROKEN);
    ck_assert_int_eq(machine.drivers[BACKEND_ROCM].presence, PRESENCE_NONE);
    ck_assert_int_eq(machine.drivers[BACKEND_ONEAPI].presence, PRESENCE_UNKNOWN);
    ck_assert_int_eq(machine_installed(&machine, "rocm").presence, PRESENCE_NONE);
    ck_assert_uint_eq(machine_installed(&machine, "rocm").source.line, 4);
    ck_assert_int_eq(machine_installed(&machine, "cmake").presence, PRESENCE_UNKNOWN);
    const struct installed gcc = machine_installed(&machine, "gcc");
    ck_assert(gcc.versions.count == 2 && gcc.versions.items[1].source.line == 7);
}
END_TEST

static bool load_values(const char *values, machine_list *out)
{
    return machines_load(unit_arena, (char *const[]){NULL}, text_split(unit_arena, values, ' '), 0, out, &err);
}

/* Tests run from the top of the source tree. */
START_TEST(loads_what_the_option_names)
{
    machine_list machines;
    ck_assert(load_values("none", &machines) && machines.count == 0);
    ck_assert(!load_values("none examples/machines", &machines));
    ck_assert(!load_values("src/machine", &machines) && strstr(err.message, "no machine profiles"));
    ck_assert(!load_values("absent.yaml", &machines) && strcmp(err.file, "absent.yaml") == 0);
    ck_assert_msg(load_values("examples/machines examples/machines/laptop.yaml", &machines), "%s", err.message);
    ck_assert_uint_ge(machines.count, 6);

    ck_assert(load_values("examples/machines/a100-driver-535.yaml", &machines));
    struct page page = page_start(unit_arena, (struct page_options){0});
    machines_show(&page, machines);
    ck_assert_str_eq(
        text_string(&page.out),
        "Machine: a100-driver-535: 4 × NVIDIA A100-SXM4-80GB (sm_80); nvidia driver 535.104.05; cuda-toolkit 12.6\n");
}
END_TEST

static const struct {
    const char *text;
    uint64_t milliseconds; /* 0: refused */
} durations[] = {{"250ms", 250}, {"1.5m", 90000}, {"2h", 7200000}, {"10", 0},    {"s", 0},
                 {"0s", 0},      {"-1s", 0},      {"infs", 0},     {"0x10s", 0}, {"99999999999999999999999h", 0}};

START_TEST(reads_durations)
{
    uint64_t milliseconds = 0;
    ck_assert_int_eq(duration_parse(durations[_i].text, &milliseconds), durations[_i].milliseconds != 0);
    ck_assert_uint_eq(milliseconds, durations[_i].milliseconds);
}
END_TEST

void unit_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, reads_and_writes, profiles);
    ADD_TABLE_TEST(tests, refuses, mistakes);
    ADD_TABLE_TEST(tests, reads_durations, durations);
    tcase_add_test(tests, keeps_unknown_none_and_broken_apart);
    tcase_add_test(tests, loads_what_the_option_names);
}
