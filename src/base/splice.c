#include "gpucompat/base/splice.h"
#include "gpucompat/base/text.h"
#include <string.h>

const char *toml_quote(struct arena *arena, const char *value)
{
    struct text quoted = {.arena = arena};
    text_add(&quoted, "\"");
    for (const char *at = value; *at; at++) {
        if ((unsigned char)*at < 0x20 || *at == 0x7f)
            text_printf(&quoted, "\\u%04x", (unsigned char)*at);
        else
            text_printf(&quoted, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    text_add(&quoted, "\"");
    return quoted.data;
}

const char *toml_key(struct arena *arena, const char *key)
{
    static const char bare[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    return *key && !key[strspn(key, bare)] ? key : toml_quote(arena, key);
}

/* The end of the text if it has fewer lines. Neither parser counts a byte-order mark. */
static const char *line_start(const char *text, uint32_t line)
{
    text += text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    for (; line > 1 && *text; line--) {
        text = strchrnul(text, '\n');
        text += *text == '\n';
    }
    return text;
}

static const char *locate(const char *text, struct position position)
{
    const char *at = line_start(text, position.line);
    for (uint32_t column = 1; column < position.column && *at && *at != '\n'; column++)
        for (at++; ((unsigned char)*at & 0xc0) == 0x80;)
            at++;
    return at;
}

static const char *splice(struct arena *arena, const char *text, const char *from, const char *to, const char *insert)
{
    return arena_printf(arena, "%.*s%s%s", (int)(from - text), text, insert, to);
}

static const char *line_end_of(const char *text)
{
    const char *newline = strchr(text, '\n');
    return newline && newline > text && newline[-1] == '\r' ? "\r\n" : "\n";
}

const char *node_splice(struct arena *arena, const char *text, const struct node *node, const char *literal)
{
    return splice(arena, text, locate(text, node->value), locate(text, node->end), literal);
}

static const char *insert_line(struct arena *arena, const char *text, uint32_t after, const char *line)
{
    const char *at = line_start(text, after + 1), *end = line_end_of(text);
    const bool unterminated = !*at && after && at > text && at[-1] != '\n';
    return splice(arena, text, at, at,
                  arena_printf(arena, "%s%s%s", unterminated ? end : "", line, unterminated ? "" : end));
}

static const char *insert_in_braces(struct arena *arena, const char *text, const struct node *table, const char *pair)
{
    const char *inside = locate(text, table->value) + 1;
    return splice(arena, text, inside, inside, arena_printf(arena, table->count ? "%s, " : "%s", pair));
}

/* The last line of the table's own pairs whose keys sort before `key`; of all its pairs if that is NULL. */
static uint32_t last_line_before(const struct node *table, const char *key, uint32_t otherwise)
{
    uint32_t line = otherwise;
    NODE_EACH(child, table)
        if (!child->spread && child->end.line > line && (!key || strcmp(child->key, key) < 0))
            line = child->end.line;
    return line;
}

/* Is the header that the table starts at that of a table inside it, as [sources.Foo] is for sources? */
static bool is_implied(const struct node *table)
{
    NODE_EACH(child, table)
        if (child->spread && child->value.line == table->value.line)
            return true;
    return false;
}

const char *toml_set(struct arena *arena, const char *text, const struct node *root, const struct node *table,
                     const char *key, const char *literal)
{
    const struct node *old = node_get(table, key);
    const char *pair = arena_printf(arena, "%s = %s", toml_key(arena, key), literal);
    if (old)
        return node_splice(arena, text, old, literal);
    if (table == root)
        return insert_line(arena, text, last_line_before(table, NULL, 0), pair);
    if (!table->spread)
        return insert_in_braces(arena, text, table, pair);
    const char *name = table->key ? toml_key(arena, table->key) : "";
    if (*locate(text, table->value) != '[')
        return insert_line(arena, text, last_line_before(table, NULL, 0), arena_printf(arena, "%s.%s", name, pair));
    if (is_implied(table))
        return toml_append(arena, text, arena_printf(arena, "[%s]\n%s\n", name, pair));
    /* Pkg keeps the keys sorted. */
    return insert_line(arena, text, last_line_before(table, key, table->value.line), pair);
}

const char *yaml_insert(struct arena *arena, const char *text, const struct node *table, const char *pair)
{
    if (table->type == NODE_TABLE && !table->spread)
        return insert_in_braces(arena, text, table, pair);
    const uint32_t column = table->count ? table->children[0].start.column : table->start.column + 2;
    return insert_line(arena, text, table->start.line, arena_printf(arena, "%*s%s", (int)column - 1, "", pair));
}

const char *toml_append(struct arena *arena, const char *text, const char *block)
{
    const char *end = line_end_of(text), *lines = text_join(arena, text_split(arena, block, '\n'), end, end);
    const bool spaced = !*line_start(text, 1) || text_ends_with(text, "\n\n") || text_ends_with(text, "\n\r\n");
    return arena_printf(arena, "%s%s%s%s", text, spaced || text_ends_with(text, "\n") ? "" : end, spaced ? "" : end,
                        lines);
}

/* Marks the lines that `node` is written on. Those of a TOML table need not be next to each other. */
static void mark_lines(const struct node *node, bool *marked, uint32_t count)
{
    /* A YAML block scalar ends at the start of the next line. */
    const uint32_t last = node->spread ? node->value.line : node->end.line - (node->end.column == 1);
    for (uint32_t line = node->start.line; line <= count && (line == node->start.line || line <= last); line++)
        marked[line] = true;
    if (node->spread)
        NODE_EACH(child, node)
            mark_lines(child, marked, count);
}

static const char *remove_lines(struct arena *arena, const char *text, const struct node *node)
{
    const char *first = line_start(text, 1);
    const uint32_t count = text_split(arena, first, '\n').count;
    bool *marked = ARENA_NEW(arena, bool, count + 1);
    mark_lines(node, marked, count);
    struct text kept = {.arena = arena};
    text_append(&kept, text, (size_t)(first - text));
    const char *at = first;
    for (uint32_t line = 1; *at; line++) {
        const char *next = strchrnul(at, '\n');
        next += *next == '\n';
        /* A [[table]] takes the empty lines after it along. */
        marked[line] = marked[line] || (!node->key && marked[line - 1] && at[strspn(at, " \t\r")] == '\n');
        if (!marked[line])
            text_append(&kept, at, (size_t)(next - at));
        at = next;
    }
    return kept.data;
}

/* Takes the comma after it along or, for the last, the one before it. */
static const char *remove_item(struct arena *arena, const char *text, const struct node *node)
{
    const char *from = locate(text, node->start), *to = locate(text, node->end);
    const char *after = to + strspn(to, " \t");
    if (*after == ',')
        return splice(arena, text, from, after + 1 + strspn(after + 1, " \t"), "");
    while (from > text && (from[-1] == ' ' || from[-1] == '\t'))
        from--;
    return splice(arena, text, from - (from > text && from[-1] == ','), to, "");
}

const char *node_remove(struct arena *arena, const char *text, const struct node *parent, const struct node *child)
{
    return parent->spread ? remove_lines(arena, text, child) : remove_item(arena, text, child);
}

static bool same_except(const struct node *old, const struct node *new, const struct node_change *change);

static bool same_pairs(const struct node *old, const struct node *new, const struct node_change *change)
{
    const char *changed = old == change->table ? change->key : NULL;
    if (changed) {
        const struct node *value = node_get(new, changed);
        if (change->value ? !value || strcmp(value->text, change->value) != 0 : value != NULL)
            return false;
    }
    NODE_EACH(child, old)
        if (!(changed && strcmp(child->key, changed) == 0) && !same_except(child, node_get(new, child->key), change))
            return false;
    NODE_EACH(child, new)
        if (!(changed && strcmp(child->key, changed) == 0) && !node_get(old, child->key))
            return false;
    return true;
}

static bool same_items(const struct node *old, const struct node *new, const struct node_change *change)
{
    const struct node *next = node_first(new);
    NODE_EACH(item, old) {
        if (item == change->table && !change->key)
            continue;
        if (!next || !same_except(item, next, change))
            return false;
        next = node_next(new, next);
    }
    return !next;
}

/* A table or array that has no header of its own goes with its last child, so `new` may be NULL for one. */
static bool same_except(const struct node *old, const struct node *new, const struct node_change *change)
{
    if (new ? new->type != old->type : !old->spread || !old->count)
        return false;
    if (old->type == NODE_TABLE)
        return same_pairs(old, new, change);
    if (old->type == NODE_ARRAY)
        return same_items(old, new, change);
    return new &&strcmp(old->text, new->text) == 0;
}

bool node_differs_only_by(const struct node *old, const struct node *new, struct node_change change)
{
    return same_except(old, new, &change);
}
