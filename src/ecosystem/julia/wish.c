/* Packages that are named rather than listed with their UUID. */
#include "gpucompat/base/text.h"
#include "gpucompat/ecosystem/julia/problem.h"
#include <string.h>
#include <strings.h>

struct name_search {
    struct suggestion near;
    int (*compare)(const char *a, const char *b);
    uint32_t matches;
    struct uuid uuids[2];
    const char *names[2];
};

static void offer(struct name_search *search, const char *name, struct uuid uuid)
{
    if (!name || search->compare(name, search->near.typo) != 0)
        return;
    if (search->matches && uuid_equal(uuid, search->uuids[0]))
        return;

    const uint32_t slot = search->matches++ ? 1 : 0;
    search->uuids[slot] = uuid;
    search->names[slot] = name;
}

static void suggest(struct name_search *search, const char *name, struct uuid uuid)
{
    (void)uuid;
    if (name)
        suggestion_offer(&search->near, name);
}

/* What the project already knows by that name comes before the registries. */
static void visit_names(const struct julia_inputs *inputs, struct name_search *search,
                        void (*visit)(struct name_search *search, const char *name, struct uuid uuid))
{
    LIST_EACH(const struct julia_project, project, inputs->environment->projects) {
        visit(search, project->name, project->uuid);
        LIST_EACH(const struct dependency, dependency, project->dependencies)
            visit(search, dependency->name, dependency->uuid);
    }
    LIST_EACH(const struct checkout, checkout, inputs->environment->checkouts)
        visit(search, checkout->project.name, checkout->project.uuid);
    if (search->matches)
        return;
    if (inputs->julia)
        LIST_EACH(const struct stdlib, stdlib, inputs->julia->stdlibs)
            visit(search, stdlib->name, stdlib->uuid);
    for (uint32_t entry = 0; index_is_registered(inputs->index, entry); entry++)
        visit(search, index_name(inputs->index, entry), index_uuid(inputs->index, entry));
}

/* Letter case counts only where it tells two packages apart. */
static struct name_search find_name(const struct julia_inputs *inputs, const char *name)
{
    struct name_search search = {.near.typo = name, .compare = strcmp};
    visit_names(inputs, &search, offer);
    if (search.matches)
        return search;

    search.compare = strcasecmp;
    visit_names(inputs, &search, offer);
    return search;
}

const char *julia_spelling(const struct julia_inputs *inputs, const char *name)
{
    const struct name_search search = find_name(inputs, name);
    return search.matches == 1 ? search.names[0] : name;
}

bool julia_identify(const struct julia_inputs *inputs, const struct wish *wish, struct uuid *out, struct error *err)
{
    *out = wish->uuid;
    if (!uuid_is_nil(wish->uuid))
        return true;

    struct name_search search = find_name(inputs, wish->name);
    *out = search.uuids[0];
    if (search.matches == 1)
        return true;

    struct arena scratch = {0};
    if (search.matches) {
        error_at(err, wish->place.file, wish->place.line, "several packages are called %s; write %s=%s or %s=%s",
                 wish->name, search.names[0], uuid_text(&scratch, search.uuids[0]), search.names[1],
                 uuid_text(&scratch, search.uuids[1]));
    } else {
        visit_names(inputs, &search, suggest);
        error_at(err, wish->place.file, wish->place.line, "no registry has a package called %s%s", wish->name,
                 suggestion_text(&scratch, &search.near));
    }
    arena_free(&scratch);
    return false;
}
