/* The subjects that are only ever words, and so are settled before solving. */
#include "gpucompat/machine/assume.h"
#include "group.h"
#include <string.h>

static string_list one(const struct binding *binding, const char *word)
{
    string_list words = {0};
    LIST_PUSH(binding->arena, words) = word;
    return words;
}

static string_list project_words(const struct binding *binding, const struct machine_group *group)
{
    (void)group;
    return one(binding, binding->demands->native ? "native" : "julia");
}

static string_list option_words(const struct binding *binding, const struct machine_group *group)
{
    (void)group;
    return binding->options;
}

static string_list backend_words(const struct binding *binding, const struct machine_group *group)
{
    (void)group;
    string_list names = {0};
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
        if (binding->built_for[backend])
            LIST_PUSH(binding->arena, names) = backend_names[backend].name;
    return names;
}

static string_list host_compiler_words(const struct binding *binding, const struct machine_group *group)
{
    const char *name = group->machine ? group->machine->nvcc_host.name : NULL;
    return one(binding, name ? name : "gcc");
}

/* "ptx" if the targets reach a GPU here, but none with machine code. */
static string_list code_words(const struct binding *binding, const struct machine_group *group)
{
    const char *code = "cubin";
    LIST_EACH(const struct device, device, group->devices) {
        LIST_EACH(const struct build_target, target, binding->demands->targets) {
            if (target->backend != BACKEND_CUDA || device->backend != BACKEND_CUDA || !device->arch ||
                !target_runs_on(binding->arena, target, device->arch))
                continue;
            if (text_starts_with(target->stated.text, "sm_"))
                return one(binding, "cubin");
            code = "ptx";
        }
    }
    return one(binding, code);
}

static string_list datacenter_words(const struct binding *binding, const struct machine_group *group)
{
    LIST_EACH(const struct device, device, group->devices)
        if (device->backend == BACKEND_CUDA && device->datacenter == ANSWER_YES)
            return one(binding, "true");
    return one(binding, "false");
}

static string_list cpu_words(const struct binding *binding, const struct machine_group *group)
{
    static const char *const synonyms[][2] = {{"x86_64", "amd64"}, {"aarch64", "arm64"}};
    const char *cpu = group->machine && group->machine->cpu ? group->machine->cpu : "x86_64";

    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (strcmp(cpu, synonyms[i][0]) != 0 && strcmp(cpu, synonyms[i][1]) != 0)
            continue;
        string_list names = one(binding, synonyms[i][0]);
        LIST_PUSH(binding->arena, names) = synonyms[i][1];
        return names;
    }
    return one(binding, cpu);
}

/* Unless the project names its CUDA targets, they are only assumed to be the machine's GPUs. */
static string_list target_origin_words(const struct binding *binding, const struct machine_group *group)
{
    (void)group;
    bool stated = binding->demands->native_target.text != NULL;
    LIST_EACH(const struct build_target, target, binding->demands->targets)
        if (target->backend == BACKEND_CUDA)
            stated = true;
    return one(binding, stated ? "stated" : "assumed");
}

static string_list driver_origin_words(const struct binding *binding, const struct machine_group *group)
{
    const bool assumed = group->machine && is_assumed(group->machine->drivers[BACKEND_CUDA].source);
    return one(binding, assumed ? "assumed" : "installed");
}

static string_list cuda_jl_toolkit_words(const struct binding *binding, const struct machine_group *group)
{
    (void)group;
    return one(binding, binding->demands->cuda_jl_toolkit ? binding->demands->cuda_jl_toolkit : "default");
}

static string_list oneapi_jl_driver_words(const struct binding *binding, const struct machine_group *group)
{
    (void)group;
    return one(binding, binding->demands->oneapi_jl_driver ? binding->demands->oneapi_jl_driver : "own");
}

struct word_subject {
    const char *name;
    string_list (*words)(const struct binding *binding, const struct machine_group *group);
    const char *vocabulary; /* every word that it can have, with "|" between; NULL if the catalog decides */
};

static const struct word_subject subjects[] = {
    {"project", project_words, "julia|native"},
    {"option", option_words, NULL},
    {"backends", backend_words, "cuda|rocm|oneapi"},
    {"host-compiler", host_compiler_words, "gcc|clang"},
    {"code", code_words, "cubin|ptx"},
    {"datacenter", datacenter_words, "true|false"},
    {"cpu", cpu_words, "x86_64|amd64|aarch64|arm64|ppc64le|riscv64|s390x|loongarch64"},
    {"cuda-targets-are", target_origin_words, "stated|assumed"},
    {"nvidia-driver-is", driver_origin_words, "installed|assumed"},
    {"cuda-jl-toolkit", cuda_jl_toolkit_words, "default|chosen|local"},
    {"oneapi-jl-driver", oneapi_jl_driver_words, "own|system"},
};

static const struct word_subject *find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(subjects); i++)
        if (strcmp(subjects[i].name, name) == 0)
            return &subjects[i];
    return NULL;
}

bool subject_is_word(const char *name)
{
    return find(name) != NULL;
}

string_list word_vocabulary(struct arena *arena, const char *name)
{
    const struct word_subject *subject = find(name);
    return subject->vocabulary ? text_split(arena, subject->vocabulary, '|') : (string_list){0};
}

bool word_holds(const struct binding *binding, const struct machine_group *group, const struct condition *condition)
{
    /* "not a" asks that no word is a, and so holds also where there is none. */
    const bool negated = condition->pattern.negated;
    const string_list words = find(condition->subject)->words(binding, group);
    LIST_EACH(const char *, word, words)
        if (pattern_matches(&condition->pattern, *word) != negated)
            return !negated;
    return negated;
}
