/* Reads the built-in table, data/stdlibs.txt, whose first lines describe its format; or the libraries of an install. */
#include "gpucompat/ecosystem/julia/stdlibs.h"
#include "gpucompat/base/embedded.h"
#include "gpucompat/base/file.h"
#include "gpucompat/base/node.h"
#include "gpucompat/base/text.h"
#include <string.h>

/* What follows the word that starts one of the table's first lines. */
static const char *line_after(const char *word)
{
    return strstr(embedded_find("data/stdlibs.txt")->data, word) + strlen(word);
}

/* The table's "releases" line; the libraries follow it. */
static const char *table_start(void)
{
    return line_after("\nreleases ");
}

static const char *next_line(const char *line)
{
    return strchrnul(line, '\n') + 1;
}

/* Copies the word at `*at` and steps to the next. */
static const char *take_word(struct arena *arena, const char **at)
{
    const size_t length = strcspn(*at, " \n");
    const char *word = arena_strndup(arena, *at, length);

    *at += length;
    if (**at == ' ')
        ++*at;
    return word;
}

static struct triple number_at(const char *text)
{
    struct triple number;
    triple_read(&text, &number);
    return number;
}

static string_list words_of_line(struct arena *arena, const char *at)
{
    string_list words = {0};
    while (*at != '\n')
        LIST_PUSH(arena, words) = take_word(arena, &at);
    return words;
}

string_list julia_latest_releases(struct arena *arena)
{
    return words_of_line(arena, line_after("\nlatest "));
}

stdlib_list stdlibs_built_in(struct arena *arena, struct triple julia, const char **release)
{
    const string_list releases = words_of_line(arena, table_start());
    *release = NULL;
    LIST_EACH(const char *, known, releases)
        if (!*release || triple_compare(number_at(*known), julia) <= 0)
            *release = *known;

    stdlib_list stdlibs = {0};
    const struct triple nearest = *release ? number_at(*release) : julia;
    const char *line = next_line(table_start());
    while (*line) {
        /* Of the indented rows under a library's heading, the last that is not after `nearest` holds. */
        const char *heading = line, *row = NULL;
        for (line = next_line(line); *line == ' '; line = next_line(line))
            if (triple_compare(number_at(line + 1), nearest) <= 0)
                row = strchrnul(line + 1, ' ') + 1;
        if (!row || text_starts_with(row, "removed"))
            continue;

        struct stdlib stdlib = {.name = take_word(arena, &heading)};
        uuid_parse(take_word(arena, &heading), &stdlib.uuid);
        stdlib.version = take_word(arena, &row);
        stdlib.deps = arena_strndup(arena, row, strcspn(row, "\n"));
        if (strcmp(stdlib.version, "julia") == 0)
            stdlib.version = NULL;
        LIST_PUSH(arena, stdlibs) = stdlib;
    }
    return stdlibs;
}

bool stdlibs_find(const char *name, struct uuid *out)
{
    const size_t length = strlen(name);
    for (const char *line = next_line(table_start()); *line && length; line = next_line(line)) {
        if (strncmp(line, name, length) == 0 && line[length] == ' ' && *line != ' ') {
            char uuid[37] = {0};
            memcpy(uuid, line + length + 1, sizeof uuid - 1);
            return uuid_parse(uuid, out);
        }
    }
    return false;
}

/* Pkg takes these from a registry, although Julia ships a copy. */
static bool is_upgradable(const char *name, struct triple julia)
{
    return (strcmp(name, "DelimitedFiles") == 0 && julia_at_least(julia, 9, 0)) ||
           (strcmp(name, "Statistics") == 0 && julia_at_least(julia, 11, 0));
}

bool stdlibs_installed(struct arena *arena, const char *prefix, struct triple julia, stdlib_list *out,
                       struct error *err)
{
    const char *folder = arena_printf(arena, "%s/share/julia/stdlib/v%u.%u", prefix, julia.part[0], julia.part[1]);
    const string_list names = folder_list(arena, folder);
    LIST_EACH(const char *, name, names) {
        const char *file = arena_printf(arena, "%s/%s/Project.toml", folder, *name);
        if (is_upgradable(*name, julia) || !file_exists(file))
            continue;

        const struct node *project = toml_load(arena, file, err);
        if (!project)
            return false;

        struct stdlib stdlib = {.name = *name, .version = node_string(project, "version")};
        struct version version;
        if (stdlib.version && !version_parse(stdlib.version, &version))
            return node_error(err, node_get(project, "version"), "%s is not a version", stdlib.version);

        const struct node *deps = node_get(project, "deps");
        string_list strong = {0};
        NODE_EACH(dep, deps)
            if (dep->key && !node_get(node_get(project, "weakdeps"), dep->key))
                LIST_PUSH(arena, strong) = dep->key;
        stdlib.deps = text_join(arena, strong, " ", " ");

        const char *uuid = node_string(project, "uuid");
        if (uuid && uuid_parse(uuid, &stdlib.uuid))
            LIST_PUSH(arena, *out) = stdlib;
    }
    return true;
}
