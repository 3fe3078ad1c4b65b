/* Reads data/removals.yaml and the user's files of the same form. */
#include "facts.h"
#include "expression.h"
#include "gpucompat/base/embedded.h"
#include "gpucompat/base/text.h"
#include "text.h"
#include <string.h>

enum {
    PATTERN_LENGTH_LIMIT = 200,
    PATTERN_NAME_LIMIT = 256,
};

static const char *const kind_names[API_KIND_COUNT] = {
    [API_SYMBOL] = "symbol", [API_HEADER] = "header",     [API_FIELD] = "field",
    [API_CALL] = "call",     [API_TEMPLATE] = "template", [API_MACRO] = "macro",
};

struct facts_reader {
    struct arena *arena;
    struct api_facts *facts;
    struct error *err;
};

word_id vocabulary_add(struct vocabulary *vocabulary, const char *text)
{
    const size_t length = strlen(text);
    uint32_t *id = map_slot(&vocabulary->ids, text, length);
    if (*id == MAP_MISSING) {
        *id = vocabulary->words.count;
        LIST_PUSH(vocabulary->ids.arena, vocabulary->words) = (struct word){.text = text};
        if (length >= WORD_PREFIX)
            vocabulary->filter[word_prefix_hash(text)] = true;
    }
    return *id;
}

bool api_fact_exists(const struct api_fact *fact, struct triple release)
{
    return (!fact->since.text || triple_compare(release, fact->since.number) >= 0) &&
           (!fact->removed.text || triple_compare(release, fact->removed.number) < 0);
}

enum backend api_toolkit_find(struct arena *arena, const char *name, struct error *err)
{
    string_list known = {0};
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        if (strcmp(name, backend_names[backend].toolkit) == 0)
            return backend;
        LIST_PUSH(arena, known) = backend_names[backend].toolkit;
    }
    error_at(err, NULL, 0, "%.100s is not a toolkit: write %s", name, text_join(arena, known, ", ", " or "));
    return BACKEND_COUNT;
}

/* Adds the file and line of `node` to the error that was just set. */
static bool locate_error(const struct facts_reader *reader, const struct node *node)
{
    return node_error(reader->err, node, "%s", arena_strdup(reader->arena, reader->err->message));
}

static bool read_toolkit(const struct facts_reader *reader, const struct node *node, const char *name,
                         enum backend *out)
{
    *out = api_toolkit_find(reader->arena, name, reader->err);
    if (*out == BACKEND_COUNT)
        return locate_error(reader, node);
    return true;
}

/* Checks an entry's keys, of which the first `needed` must be there, and that those with one value have a string. */
static bool expect_entry(const struct facts_reader *reader, const struct node *entry, const char *const *keys,
                         size_t needed)
{
    if (!node_expect(entry, NODE_TABLE, reader->err) || !node_expect_keys(entry, keys, reader->err))
        return false;

    for (size_t i = 0; i < needed; i++) {
        const struct node *value = node_get(entry, keys[i]);
        if (!value || (!value->count && !*value->text))
            return node_error(reader->err, entry, "this entry needs `%s`", keys[i]);
    }

    static const char *const lists[] = {"names", "of", "namespaces", "context", "unless"};
    NODE_EACH(value, entry) {
        bool is_list = false;
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            if (strcmp(value->key, lists[i]) == 0)
                is_list = true;
        if (!node_expect(value, is_list ? NODE_ARRAY : NODE_STRING, reader->err))
            return false;
    }
    return true;
}

static bool read_release(const struct facts_reader *reader, const struct node *node, struct api_release *out)
{
    if (!node)
        return true;

    out->text = node->text;
    const char *end = node->text;
    if (!triple_read(&end, &out->number) || *end)
        return node_error(reader->err, node, "%s must be a version such as \"6.0\"", node->key);
    return true;
}

/* Expands braces as a shell does. False if they are unbalanced or give too many names. */
static bool expand_braces(struct arena *arena, const char *pattern, string_list *names, uint32_t limit)
{
    const char *open = strchr(pattern, '{'), *close = strchr(pattern, '}');
    if (!open && !close) {
        LIST_PUSH(arena, *names) = pattern;
        return *pattern && names->count <= limit;
    }

    if (!open || !close || close < open || memchr(open + 1, '{', (size_t)(close - open)))
        return false;
    const string_list choices = text_split(arena, arena_strndup(arena, open + 1, (size_t)(close - open - 1)), ',');
    LIST_EACH(const char *, choice, choices) {
        const char *name = arena_printf(arena, "%.*s%s%s", (int)(open - pattern), pattern, *choice, close + 1);
        if (!expand_braces(arena, name, names, limit))
            return false;
    }
    return true;
}

static bool read_names(const struct facts_reader *reader, const struct node *list, bool identifiers, string_list *names)
{
    NODE_EACH(pattern, list) {
        const uint32_t first = names->count;
        if (!node_expect(pattern, NODE_STRING, reader->err))
            return false;

        if (strlen(pattern->text) > PATTERN_LENGTH_LIMIT ||
            !expand_braces(reader->arena, pattern->text, names, first + PATTERN_NAME_LIMIT))
            return node_error(reader->err, pattern,
                              "write a name of up to %d characters, or a pattern such as \"cusparse{S,D}roti\" that "
                              "gives up to %d names",
                              PATTERN_LENGTH_LIMIT, PATTERN_NAME_LIMIT);

        for (uint32_t i = first; identifiers && i < names->count; i++)
            if (*name_end(names->items[i]) || strlen(names->items[i]) < WORD_PREFIX)
                return node_error(reader->err, pattern, "%s is not an identifier of at least %d characters",
                                  names->items[i], WORD_PREFIX);
    }
    return true;
}

static bool read_words(const struct facts_reader *reader, const struct node *list, bool identifiers,
                       word_id_list *words)
{
    string_list names = {0};
    if (!read_names(reader, list, identifiers, &names))
        return false;

    LIST_EACH(const char *, name, names)
        LIST_PUSH(reader->arena, *words) = vocabulary_add(&reader->facts->vocabulary, *name);
    return true;
}

static bool read_kind(const struct facts_reader *reader, const struct node *entry, struct api_fact *fact)
{
    const struct node *kind = node_get(entry, "kind"), *arguments = node_get(entry, "arguments");
    while (kind && strcmp(kind->text, kind_names[fact->kind]) != 0) {
        fact->kind++;
        if (fact->kind == API_KIND_COUNT)
            return node_error(reader->err, kind, "kind must be symbol, header, field, call, template or macro");
    }

    if ((fact->kind == API_FIELD) != (fact->owners.count > 0))
        return node_error(reader->err, entry, "`kind: field` and `of`, the types that have the field, go together");
    if ((fact->kind == API_CALL) != (arguments != NULL))
        return node_error(reader->err, entry, "`kind: call` and `arguments`, their number, go together");
    if (!arguments)
        return true;

    struct triple number;
    const char *end = arguments->text;
    if (triple_read(&end, &number) != 1 || *end)
        return node_error(reader->err, arguments, "arguments must be a number");
    fact->arguments = number.part[0];
    return true;
}

static bool read_span(const struct facts_reader *reader, const struct node *entry, struct api_fact *fact)
{
    if (!read_release(reader, node_get(entry, "since"), &fact->since) ||
        !read_release(reader, node_get(entry, "removed"), &fact->removed))
        return false;

    if (!fact->since.text && !fact->removed.text)
        return node_error(reader->err, entry, "this entry needs `since`, `removed` or both");
    if (fact->since.text && !api_fact_exists(fact, fact->since.number))
        return node_error(reader->err, entry, "`since` must be before `removed`");
    return true;
}

static bool read_removal(const struct facts_reader *reader, const struct node *entry)
{
    static const char *const keys[] = {"id",     "toolkit",  "names",  "source",     "kind",
                                       "since",  "removed",  "of",     "arguments",  "context",
                                       "unless", "doubtful", "advice", "namespaces", NULL};
    if (!expect_entry(reader, entry, keys, 4))
        return false;

    struct api_fact *fact = ARENA_NEW(reader->arena, struct api_fact, 1);
    if (!read_toolkit(reader, node_get(entry, "toolkit"), node_string(entry, "toolkit"), &fact->toolkit))
        return false;
    if (!read_words(reader, node_get(entry, "of"), true, &fact->owners) ||
        !read_names(reader, node_get(entry, "namespaces"), false, &fact->namespaces) ||
        !read_words(reader, node_get(entry, "context"), false, &fact->context) ||
        !read_words(reader, node_get(entry, "unless"), false, &fact->unless))
        return false;

    /* The kind comes first, because it says whether the names must be identifiers. */
    word_id_list names = {0};
    if (!read_kind(reader, entry, fact))
        return false;
    if (!read_words(reader, node_get(entry, "names"), fact->kind != API_HEADER, &names))
        return false;

    if (!node_read_bool(node_get(entry, "doubtful"), &fact->doubtful, reader->err) || !read_span(reader, entry, fact))
        return false;
    fact->id = node_string(entry, "id");
    fact->advice = node_string(entry, "advice");
    fact->source = node_string(entry, "source");

    struct word *words = reader->facts->vocabulary.words.items;
    LIST_EACH(const word_id, name, names)
        LIST_PUSH(reader->arena, words[*name].facts) = fact;
    LIST_EACH(const word_id, owner, fact->owners) {
        words[*owner].owns_fields = true;
        words[*owner].toolkit = fact->toolkit;
    }
    return true;
}

static bool read_macro(const struct facts_reader *reader, const struct node *entry)
{
    static const char *const keys[] = {"toolkit", "names", "value", "source", "releases", NULL};
    if (!expect_entry(reader, entry, keys, 4))
        return false;

    struct vendor_macro macro = {0};
    string_list names = {0};
    if (!read_toolkit(reader, node_get(entry, "toolkit"), node_string(entry, "toolkit"), &macro.toolkit) ||
        !read_names(reader, node_get(entry, "names"), true, &names))
        return false;

    const struct node *releases = node_get(entry, "releases"), *value = node_get(entry, "value");
    if (!spec_parse(reader->arena, releases ? releases->text : "*", &macro.releases, reader->err))
        return locate_error(reader, releases);

    macro.value = strcmp(value->text, "undefined") == 0 ? NULL : value->text;
    struct interval result;
    if (macro.value && !vendor_value(reader->arena, macro.value, (struct triple){{1, 1, 1}}, &result))
        return node_error(reader->err, value,
                          "value must be `undefined`, or a C expression of numbers, MAJOR, MINOR, PATCH and ANY "
                          "(0 or 1), such as MAJOR * 1000 + ANY * 999");

    LIST_EACH(const char *, name, names) {
        macro.name = *name;
        LIST_PUSH(reader->arena, reader->facts->macros) = macro;
    }
    return true;
}

static bool read_newest(const struct facts_reader *reader, const struct node *entry)
{
    enum backend toolkit;
    struct api_release release = {0};
    if (!read_toolkit(reader, entry, entry->key, &toolkit) || !read_release(reader, entry, &release))
        return false;

    if (triple_compare(release.number, reader->facts->newest[toolkit].number) > 0)
        reader->facts->newest[toolkit] = release;
    return true;
}

static bool read_document(const struct facts_reader *reader, const struct node *root)
{
    static const struct {
        const char *key;
        enum node_type type;
        bool (*read)(const struct facts_reader *reader, const struct node *entry);
    } sections[] = {
        {"removals", NODE_ARRAY, read_removal},
        {"macros", NODE_ARRAY, read_macro},
        {"scanned-through", NODE_TABLE, read_newest},
    };

    if (!root || !node_expect(root, NODE_TABLE, reader->err) || !node_expect_schema(root, reader->err))
        return false;

    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const struct node *section = node_get(root, sections[i].key);
        if (!node_expect(section, sections[i].type, reader->err))
            return false;
        NODE_EACH(entry, section)
            if (!sections[i].read(reader, entry))
                return false;
    }
    return true;
}

struct api_facts *api_facts_load(struct arena *arena, string_list files, struct error *err)
{
    const struct facts_reader reader = {arena, ARENA_NEW(arena, struct api_facts, 1), err};
    reader.facts->vocabulary.ids.arena = arena;

    const struct embedded_file *own = embedded_find("data/removals.yaml");
    if (!read_document(&reader, yaml_parse(arena, own->path, own->data, own->size, err)))
        return NULL;

    LIST_EACH(const char *, file, files)
        if (!read_document(&reader, yaml_load(arena, *file, err)))
            return NULL;
    return reader.facts;
}
