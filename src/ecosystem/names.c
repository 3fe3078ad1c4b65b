/* Finds the package that a name means. */
#include "names.h"
#include <string.h>
#include <strings.h>

static void note_if_match(struct name_search *search, const char *name, struct package_key key)
{
    if (search->compare(name, search->near.typo) != 0)
        return;
    if (search->matches && memcmp(&key, &search->keys[0], sizeof key) == 0)
        return;

    const uint32_t slot = search->matches ? 1 : 0;
    search->keys[slot] = key;
    search->names[slot] = name;
    search->matches++;
}

static void note_if_near(struct name_search *search, const char *name, struct package_key key)
{
    (void)key;
    suggestion_offer(&search->near, name);
}

/* What the project already knows by that name comes before the registries. */
static void visit_names(const struct contents *contents, struct name_search *search)
{
    LIST_EACH(const struct subproject, part, contents->project.parts)
        if (part->ecosystem->visit_names && part->ecosystem->visit_names(contents, search))
            return;

    const struct index *index = contents->project.index;
    for (uint32_t entry = 0; index_is_registered(index, entry); entry++)
        search->visit(search, index_name(index, entry), index_key(index, entry));
}

/* Letter case counts only where it tells two packages apart. */
static struct name_search find_name(const struct contents *contents, const char *name, bool skips_project)
{
    struct name_search search = {
        .visit = note_if_match, .skips_project = skips_project, .near.typo = name, .compare = strcmp};
    visit_names(contents, &search);
    if (search.matches)
        return search;

    search.compare = strcasecmp;
    visit_names(contents, &search);
    return search;
}

/* NULL for a package that is known by its name alone. */
static const char *identifier_of(struct arena *arena, struct package_key key)
{
    const struct package_traits *traits = ecosystem_traits(key.space);
    return traits->identifier ? traits->identifier(arena, key) : NULL;
}

static const char *unambiguous(struct arena *arena, const char *name, struct package_key key)
{
    const char *identifier = identifier_of(arena, key);
    return identifier ? arena_printf(arena, "%s=%s", name, identifier) : name;
}

/* For a search that did not end in exactly one match. */
static bool refuse_name(const struct contents *contents, struct name_search search, struct place place,
                        struct error *err)
{
    struct arena scratch = {0};
    const char *name = search.near.typo;
    if (search.matches) {
        error_at(err, place.file, place.line, "several packages are called %s; write %s or %s", name,
                 unambiguous(&scratch, search.names[0], search.keys[0]),
                 unambiguous(&scratch, search.names[1], search.keys[1]));
    } else {
        search.visit = note_if_near;
        visit_names(contents, &search);
        error_at(err, place.file, place.line, "no registry has a package called %s%s", name,
                 suggestion_text(&scratch, &search.near));
    }

    arena_free(&scratch);
    return false;
}

bool contents_identify(const struct contents *contents, const struct requirement *requirement, struct package_key *out,
                       struct error *err)
{
    *out = requirement->key;
    if (out->space)
        return true;

    const struct name_search search = find_name(contents, requirement->name, false);
    *out = search.keys[0];
    return search.matches == 1 || refuse_name(contents, search, requirement->place, err);
}

bool names_refuse_key(struct arena *arena, const struct contents *contents, const char *name, struct package_key key,
                      struct place place, struct error *err)
{
    const struct name_search search = find_name(contents, name, true);
    const char *detail = NULL;
    if (search.matches == 1) {
        const char *registered = identifier_of(arena, search.keys[0]);
        detail = arena_printf(arena, "the %s that is registered has %s%s", name, registered ? "the UUID " : "no UUID",
                              registered ? registered : "");
    } else {
        refuse_name(contents, search, place, err);
        detail = arena_strdup(arena, err->message);
    }

    const char *given = identifier_of(arena, key);
    return error_at(err, place.file, place.line, "%s [%.8s] is not registered: %s", name, given ? given : "", detail);
}

bool names_mention_namesake(struct arena *arena, const struct contents *contents, const struct requirement *requirement,
                            struct error *err)
{
    const char *lower = text_lower(arena, requirement->name);
    const struct ecosystem *other = ecosystem_knowing(arena, lower);
    LIST_EACH(const struct requirement, addition, contents->project.additions)
        if (other && addition->name == requirement->name)
            return error_at(err, addition->place.file, 0, "%s; for the %s, write %s", err->message, other->traits->noun,
                            lower);
    return false;
}

const char *contents_spelling(const struct contents *contents, const struct problem *problem,
                              const struct catalog *catalog, const char *name)
{
    if (problem_find(problem, name) != NO_ID)
        return name;

    const struct name_search search = find_name(contents, name, false);
    const char *spelling = search.matches == 1 ? search.names[0] : name;
    if (problem_find(problem, spelling) != NO_ID)
        return spelling;

    LIST_EACH(const struct package, package, problem->packages)
        if (package_is_unmanaged(package) && strcasecmp(package->name, name) == 0)
            return package->name;

    LIST_EACH(const struct catalog_entry, entry, catalog->entries)
        if (strcasecmp(entry->name, name) == 0)
            return entry->name;

    ECOSYSTEM_EACH(row)
        if ((*row)->language && strcasecmp((*row)->language->name, name) == 0)
            return (*row)->language->name;
    return spelling;
}
