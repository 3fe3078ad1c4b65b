/* Reads a catalog's rule, and refuses one that could never match. */
#include "group.h"
#include "reader.h"
#include <string.h>
#include <strings.h>

bool reader_ranges(struct catalog_reader *reader, const struct node *node, const char *text, range_list *out)
{
    if (!spec_parse(reader->arena, text, out, reader->err))
        return node_error(reader->err, node, "%s", reader->err->message);
    return true;
}

bool reader_backend(struct catalog_reader *reader, const struct node *owner, enum backend *out)
{
    const struct node *node = node_get(owner, "backend");
    *out = node ? backend_find(node->text) : BACKEND_COUNT;
    if (node && *out == BACKEND_COUNT)
        return node_error(reader->err, node, "backend must be cuda, rocm or oneapi");
    return true;
}

static bool check_words(struct catalog_reader *reader, const struct node *node, const char *subject,
                        const struct pattern *pattern)
{
    const string_list known = word_vocabulary(reader->arena, subject);
    const char *choices = text_join(reader->arena, known, ", ", " or ");
    if (pattern->is_range)
        return node_error(reader->err, node, "%s takes words%s%s", subject, known.count ? ": " : "", choices);

    LIST_EACH(const char *, word, pattern->words)
        if (known.count && !text_find_any_case(known, *word))
            return node_error(reader->err, node, "%s must be %s, not %s", subject, choices, *word);
    return true;
}

/* `arch` is always a word. `target` is one for AMD and Intel, and a compute capability for NVIDIA. */
static bool check_architectures(struct catalog_reader *reader, const struct node *node, const char *subject,
                                struct pattern *pattern)
{
    const bool is_arch = strcmp(subject, "arch") == 0;
    if (is_arch && pattern->is_range && strcmp(pattern->text, "*") != 0)
        return node_error(reader->err, node, "arch takes words such as sm_80 or gfx90a; for a number, use cc");

    LIST_EACH(const char *, word, pattern->words) {
        struct build_target target;
        if (!target_parse(reader->arena, *word, &target))
            return node_error(reader->err, node, "\"%s\" is not an architecture such as sm_80, gfx90a or pvc", *word);
        if (!is_arch && target.backend == BACKEND_CUDA)
            return node_error(reader->err, node, "an NVIDIA target is a compute capability here: write %s, not %s",
                              arch_capability(reader->arena, target.stated.text), *word);
        *word = target.stated.text;
    }
    return true;
}

static bool read_pattern(struct catalog_reader *reader, const struct node *node, const char *subject,
                         struct pattern *out)
{
    if (!node_expect(node, NODE_STRING, reader->err))
        return false;
    if (!pattern_parse(reader->arena, node->text, out, reader->err))
        return node_error(reader->err, node, "%s", reader->err->message);

    /* A test makes the remaining checks on the built-in files, so that no run has to. */
    if (reader->built_in)
        return true;

    if (subject_is_word(subject))
        return check_words(reader, node, subject, out);
    if (subject_is_architecture(subject))
        return check_architectures(reader, node, subject, out);
    if (out->is_range || strcmp(subject, "target-suffix") == 0)
        return true;
    return node_error(reader->err, node, "%s takes versions, such as \"1.2\" or \">= 1.2\", not %s", subject,
                      node->text);
}

/* The catalog's own subjects are in lower case. A package keeps its spelling until the registries are known. */
static const char *subject_named(struct catalog_reader *reader, const char *key)
{
    const char *lower = text_lower(reader->arena, key);
    return subject_is_word(lower) || subject_title(lower) ? lower : key;
}

static bool read_need(struct catalog_reader *reader, const struct node *node, struct catalog_rule *rule)
{
    struct need *out = &rule->need;
    *out = (struct need){.subject = subject_named(reader, node->key)};
    if (subject_is_word(out->subject))
        return node_error(reader->err, node, "%s may stand only under when", node->key);

    if (node->type != NODE_TABLE) {
        LIST_PUSH(reader->arena, out->rows) =
            (struct need_row){.versions_text = rule->versions_text, .versions = rule->versions};
        return read_pattern(reader, node, out->subject, &out->rows.items[0].pattern);
    }

    NODE_EACH(entry, node) {
        struct need_row *row = &LIST_PUSH(reader->arena, out->rows);
        row->versions_text = entry->key;
        if (!reader_ranges(reader, entry, entry->key, &row->versions) ||
            !read_pattern(reader, entry, out->subject, &row->pattern))
            return false;
    }
    return true;
}

static bool read_level(struct catalog_reader *reader, const struct node *node, struct catalog_rule *rule)
{
    const struct node *level = node_get(node, "level"), *needs = node_get(node, "needs");
    const char *usual = needs ? "bound" : "warning", *word = level ? level->text : usual;
    rule->is_bound = needs && strcasecmp(word, "bound") == 0;
    rule->is_default = needs && strcasecmp(word, "default") == 0;
    rule->level = strcasecmp(word, "note") == 0 ? FINDING_NOTE : FINDING_WARNING;

    if (rule->is_bound || rule->is_default || rule->level == FINDING_NOTE || strcasecmp(word, "warning") == 0)
        return true;
    return node_error(reader->err, level, "level must be warning, note or, with needs, bound or default");
}

/* Marks the vendors whose GPUs a subject with this pattern is about. */
static void mark_vendors(struct arena *arena, const char *subject, const struct pattern *pattern,
                         bool vendors[BACKEND_COUNT])
{
    if (strcmp(subject, "cc") == 0 || strcmp(subject, "target-suffix") == 0)
        vendors[BACKEND_CUDA] = true;
    if (strcmp(subject, "target") == 0 && pattern->is_range)
        vendors[BACKEND_CUDA] = true;
    if (strcmp(subject, "target-count") == 0)
        for (enum backend backend = 0; backend < BACKEND_COUNT; backend++)
            vendors[backend] = true;

    LIST_EACH(const char *, word, pattern->words) {
        struct build_target target;
        if (subject_is_architecture(subject) && target_parse(arena, *word, &target))
            vendors[target.backend] = true;
    }
}

/* A rule about GPUs that names no back end holds for each vendor whose GPUs it speaks of. */
static void add_for_vendors(struct catalog_reader *reader, struct catalog_rule rule)
{
    bool vendors[BACKEND_COUNT] = {false};
    if (rule.backend == BACKEND_COUNT) {
        LIST_EACH(const struct condition, condition, rule.conditions)
            mark_vendors(reader->arena, condition->subject, &condition->pattern, vendors);
        LIST_EACH(const struct need_row, row, rule.need.rows)
            mark_vendors(reader->arena, rule.need.subject, &row->pattern, vendors);
    }

    bool implied = false;
    for (enum backend backend = 0; backend < BACKEND_COUNT; backend++) {
        if (!vendors[backend])
            continue;
        rule.backend = backend;
        LIST_PUSH(reader->arena, reader->catalog->rules) = rule;
        implied = true;
    }
    if (!implied)
        LIST_PUSH(reader->arena, reader->catalog->rules) = rule;
}

/* One rule is kept for each package and each subject that it needs. */
static bool add_rules(struct catalog_reader *reader, const struct node *node, struct catalog_rule rule)
{
    const struct node *needs = node_get(node, "needs");
    string_list packages;
    if (!node_expect(needs, NODE_TABLE, reader->err) ||
        !node_read_strings(reader->arena, node_get(node, "package"), &packages, reader->err))
        return false;

    for (uint32_t i = 0; i < (needs ? needs->count : 1); i++) {
        if (needs && !read_need(reader, &needs->children[i], &rule))
            return false;
        LIST_EACH(const char *, package, packages) {
            rule.package = *package;
            add_for_vendors(reader, rule);
        }
    }
    return true;
}

bool reader_add_rule(struct catalog_reader *reader, const struct node *node)
{
    static const char *const keys[] = {"id",        "package", "why",   "source",     "versions", "backend",
                                       "when",      "needs",   "level", "workaround", "fixed",    "unless-installed",
                                       "confirmed", "install", NULL};
    const struct node *versions = node_get(node, "versions"), *when = node_get(node, "when");
    struct catalog_rule rule = {
        .reason = {.id = node_string(node, "id"),
                   .why = node_string(node, "why"),
                   .source = node_string(node, "source"),
                   .workaround = node_string(node, "workaround")},
        .versions_text = versions ? versions->text : "*",
        .fixed = node_string(node, "fixed"),
        .confirmed = node_string(node, "confirmed"),
        .install = node_string(node, "install"),
        .place = {node->file, node->start.line},
        .built_in = reader->built_in,
    };

    if (!node_expect_keys(node, keys, reader->err) || !node_expect(when, NODE_TABLE, reader->err))
        return false;
    if (!rule.reason.id || !rule.reason.why || !rule.reason.source || !node_get(node, "package"))
        return node_error(reader->err, node, "a rule needs an id, a package, a why and a source");

    NODE_EACH(entry, when) {
        struct condition *condition = &LIST_PUSH(reader->arena, rule.conditions);
        condition->subject = subject_named(reader, entry->key);
        if (!read_pattern(reader, entry, condition->subject, &condition->pattern))
            return false;
    }

    if (!reader_ranges(reader, versions, rule.versions_text, &rule.versions))
        return false;
    if (!reader_backend(reader, node, &rule.backend) || !read_level(reader, node, &rule))
        return false;
    if (!node_read_bool(node_get(node, "unless-installed"), &rule.unless_installed, reader->err))
        return false;
    return add_rules(reader, node, rule);
}
