/* Which ecosystem, and which part of a project, a thing belongs to. */
#include "gpucompat/ecosystem/ecosystem.h"
#include <stdlib.h>
#include <string.h>

const struct ecosystem *ecosystem_knowing(struct arena *arena, const char *name)
{
    ECOSYSTEM_EACH(row)
        if ((*row)->knows_name && (*row)->knows_name(arena, name))
            return *row;
    return NULL;
}

const struct package_traits *ecosystem_traits(uint32_t key_space)
{
    ECOSYSTEM_EACH(row)
        if ((*row)->traits->key_space == key_space)
            return (*row)->traits;
    return &plain_traits;
}

void project_add_part(struct project *project, const struct ecosystem *ecosystem, const char *file)
{
    if (project->parts.count == ECOSYSTEM_LIMIT)
        abort(); /* the table has outgrown the limit */
    project->parts.items[project->parts.count++] = (struct subproject){.ecosystem = ecosystem, .file = file};
}

void project_set_state(struct project *project, const struct ecosystem *ecosystem, const void *state)
{
    LIST_EACH(struct subproject, part, project->parts)
        if (part->ecosystem == ecosystem)
            part->state = state;
}

const struct subproject *project_part(const struct project *project, const struct ecosystem *ecosystem)
{
    return project_part_of(project, ecosystem->traits);
}

const struct subproject *project_part_of(const struct project *project, const struct package_traits *traits)
{
    LIST_EACH(const struct subproject, part, project->parts)
        if (part->ecosystem->traits == traits)
            return part;
    return NULL;
}

const struct subproject *project_main_part(const struct project *project)
{
    LIST_EACH(const struct subproject, part, project->parts)
        if (part->file)
            return part;
    return NULL;
}

const struct subproject *project_part_for_name(struct arena *arena, const struct project *project, const char *name)
{
    const struct ecosystem *knowing = ecosystem_knowing(arena, name);
    const struct subproject *part = knowing ? project_part(project, knowing) : NULL;
    return part && part->file ? part : project_main_part(project);
}

bool project_has_tests(const struct project *project)
{
    LIST_EACH(const struct subproject, part, project->parts)
        if (part->file && part->ecosystem->has_tests)
            return true;
    return false;
}

const struct language_hooks *project_language_hooks(const struct project *project)
{
    LIST_EACH(const struct subproject, part, project->parts)
        if (part->ecosystem->language)
            return part->ecosystem->language;
    return NULL;
}

const struct lock_hooks *project_lock_hooks(const struct project *project)
{
    LIST_EACH(const struct subproject, part, project->parts)
        if (part->file && part->ecosystem->lock)
            return part->ecosystem->lock;
    return NULL;
}

bool language_check_version(const char *version, struct error *err)
{
    ECOSYSTEM_EACH(row)
        if ((*row)->language && !(*row)->language->check_version(version, err))
            return false;
    return true;
}

bool backend_package_is(const struct backend_package *row, const char *name)
{
    return strcmp(name, row->package) == 0 || (row->core && strcmp(name, row->core) == 0);
}
