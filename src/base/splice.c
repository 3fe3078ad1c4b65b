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

static const char *next_line(const char *text)
{
    const char *end = strchrnul(text, '\n');
    return *end ? end + 1 : end;
}

/* Where a line starts, or the end of the text if it has fewer lines. Neither parser counts a byte-order mark. */
static const char *line_start(const char *text, uint32_t line)
{
    if (text_starts_with(text, "\xef\xbb\xbf"))
        text += 3;

    for (; line > 1 && *text; line--)
        text = next_line(text);
    return text;
}

/* Columns count characters, so UTF-8 continuation bytes are skipped. */
static const char *locate(const char *text, struct position position)
{
    const char *at = line_start(text, position.line);
    for (uint32_t column = 1; column < position.column && *at && *at != '\n'; column++) {
        at++;
        while (((unsigned char)*at & 0xc0) == 0x80)
            at++;
    }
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
    if (unterminated)
        return splice(arena, text, at, at, arena_printf(arena, "%s%s", end, line));
    return splice(arena, text, at, at, arena_printf(arena, "%s%s", line, end));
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

/* Does the table exist only through the header of a table inside it, as sources does through [sources.Foo]? */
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
    /* A table that does not start at a header is written as dotted keys. */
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
    const char *end = line_end_of(text);
    const char *lines = text_join(arena, text_split(arena, block, '\n'), end, end);

    /* An empty line sets the block off from any text before it. */
    if (!*line_start(text, 1) || text_ends_with(text, "\n\n") || text_ends_with(text, "\n\r\n"))
        return arena_printf(arena, "%s%s", text, lines);
    if (text_ends_with(text, "\n"))
        return arena_printf(arena, "%s%s%s", text, end, lines);
    return arena_printf(arena, "%s%s%s%s", text, end, end, lines);
}

/* Marks the lines that `node` is written on. Those of a TOML table need not be next to each other. */
static void mark_lines(const struct node *node, bool *marked, uint32_t count)
{
    uint32_t last = node->end.line;
    if (node->spread)
        last = node->value.line;
    else if (node->end.column == 1)
        last--; /* a YAML block scalar ends at the start of the next line */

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
        /* The empty lines after a [[table]] are removed with it. */
        if (!node->key && marked[line - 1] && at[strspn(at, " \t\r")] == '\n')
            marked[line] = true;

        const char *next = next_line(at);
        if (!marked[line])
            text_append(&kept, at, (size_t)(next - at));
        at = next;
    }
    return kept.data;
}

/* Also removes the comma after the item or, if it is the last, the comma before it. */
static const char *remove_item(struct arena *arena, const char *text, const struct node *node)
{
    const char *from = locate(text, node->start), *to = locate(text, node->end);
    const char *after = to + strspn(to, " \t");
    if (*after == ',')
        return splice(arena, text, from, after + 1 + strspn(after + 1, " \t"), "");

    while (from > text && (from[-1] == ' ' || from[-1] == '\t'))
        from--;
    if (from > text && from[-1] == ',')
        from--;
    return splice(arena, text, from, to, "");
}

const char *node_remove(struct arena *arena, const char *text, const struct node *parent, const struct node *child)
{
    if (parent->spread)
        return remove_lines(arena, text, child);
    return remove_item(arena, text, child);
}

static bool same_except(const struct node *old, const struct node *edited, const struct node_change *change);

static bool same_pairs(const struct node *old, const struct node *edited, const struct node_change *change)
{
    const char *changed = old == change->table ? change->key : NULL;
    if (changed) {
        const struct node *value = node_get(edited, changed);
        if (!change->value && value)
            return false;
        if (change->value && (!value || strcmp(value->text, change->value) != 0))
            return false;
    }

    NODE_EACH(child, old) {
        if (changed && strcmp(child->key, changed) == 0)
            continue;
        if (!same_except(child, node_get(edited, child->key), change))
            return false;
    }

    NODE_EACH(child, edited) {
        if (changed && strcmp(child->key, changed) == 0)
            continue;
        if (!node_get(old, child->key))
            return false;
    }
    return true;
}

static bool same_items(const struct node *old, const struct node *edited, const struct node_change *change)
{
    const struct node *next = node_first(edited);
    NODE_EACH(item, old) {
        if (item == change->table && !change->key)
            continue;
        if (!next || !same_except(item, next, change))
            return false;
        next = node_next(edited, next);
    }
    return !next;
}

/* A table or array that has no header of its own disappears with its last child, so `edited` may be NULL for one. */
static bool same_except(const struct node *old, const struct node *edited, const struct node_change *change)
{
    if (edited && edited->type != old->type)
        return false;
    if (!edited && (!old->spread || !old->count))
        return false;

    if (old->type == NODE_TABLE)
        return same_pairs(old, edited, change);
    if (old->type == NODE_ARRAY)
        return same_items(old, edited, change);
    return edited && strcmp(old->text, edited->text) == 0;
}

bool node_differs_only_by(const struct node *old, const struct node *new, struct node_change change)
{
    return same_except(old, new, &change);
}
