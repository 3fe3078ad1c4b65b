/* Builds a `struct node` tree from libyaml's events. */
#include "gpucompat/base/map.h"
#include "gpucompat/base/node.h"
#include <string.h>
#include <yaml.h>

/* Aliases share their nodes, but whoever walks the tree pays for each use, and for a long text more than once. */
#define ALIASED_NODE_LIMIT 1000000
#define BYTES_PER_NODE 32

struct anchor {
    struct node node;
    uint64_t weight; /* what each alias of it counts towards ALIASED_NODE_LIMIT */
};

struct yaml_reader {
    struct arena *arena;
    struct arena scratch;
    const char *file;
    struct error *err;
    yaml_parser_t parser;
    yaml_event_t event;
    struct map anchor_names;
    LIST(struct anchor) anchors;
    uint64_t nodes, aliased;
};

static struct position position_of(yaml_mark_t mark)
{
    return (struct position){.line = (uint32_t)mark.line + 1, .column = (uint32_t)mark.column + 1};
}

static bool advance(struct yaml_reader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;

    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        arena_exhausted();
    if (parser->error == YAML_READER_ERROR)
        return error_at(reader->err, reader->file, 0, "not valid YAML: %s at byte %zu", parser->problem,
                        parser->problem_offset);

    if (parser->error == YAML_SCANNER_ERROR && parser->buffer.pointer[0] == '\t')
        return error_at(reader->err, reader->file, position_of(parser->problem_mark).line,
                        "not valid YAML: a tab is used to indent; use spaces");

    const char *context = parser->context ? parser->context : "";
    if (strstr(context, "block scalar") || strstr(context, "an alias") || strstr(context, "a tag"))
        return error_at(reader->err, reader->file, position_of(parser->context_mark).line,
                        "not valid YAML: a value that starts with >, |, * or ! must be in quotes");
    return error_at(reader->err, reader->file, position_of(parser->problem_mark).line, "not valid YAML: %s%s%s",
                    parser->problem, parser->context ? " " : "", context);
}

static bool read_value(struct yaml_reader *reader, struct node *out, int depth);

/* Every value that gpucompat reads is one line, so the line breaks of a ">" or "|" block are only its layout. */
static char *on_one_line(char *text)
{
    size_t length = strlen(text);
    while (length && text[length - 1] == '\n')
        text[--length] = '\0';

    for (char *at = strchr(text, '\n'); at; at = strchr(at, '\n'))
        *at = ' ';
    return text;
}

static bool read_scalar(struct yaml_reader *reader, struct node *out)
{
    const char *text = (const char *)reader->event.data.scalar.value;
    if (strlen(text) != reader->event.data.scalar.length)
        return node_error(reader->err, out, "a NUL character is not allowed");

    const yaml_scalar_style_t style = reader->event.data.scalar.style;
    const bool plain = style == YAML_PLAIN_SCALAR_STYLE;
    const bool block = style == YAML_FOLDED_SCALAR_STYLE || style == YAML_LITERAL_SCALAR_STYLE;
    if (plain && (!*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0))
        return true;

    reader->nodes += reader->event.data.scalar.length / BYTES_PER_NODE;
    out->type = NODE_STRING;
    char *copy = arena_strdup(reader->arena, text);
    out->text = block ? on_one_line(copy) : copy;
    return true;
}

static bool read_pair(struct yaml_reader *reader, struct map *seen, struct node *out, int depth)
{
    struct node key;
    if (!read_value(reader, &key, depth))
        return false;
    if (key.type != NODE_STRING)
        return node_error(reader->err, &key, "a key must be text");

    uint32_t *line = map_slot(seen, key.text, strlen(key.text));
    if (*line != MAP_MISSING)
        return node_error(reader->err, &key, "%s is given twice (first on line %u)", key.text, *line);
    *line = key.start.line;

    if (!advance(reader) || !read_value(reader, out, depth))
        return false;
    out->key = key.text;
    out->start = key.start;
    return true;
}

static bool read_children(struct yaml_reader *reader, struct node *out, enum node_type type, int depth)
{
    if (depth > NODE_DEPTH_LIMIT)
        return node_error(reader->err, out, "nested deeper than the limit of %d levels", NODE_DEPTH_LIMIT);

    if (type == NODE_TABLE)
        out->spread = reader->event.data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE;
    else
        out->spread = reader->event.data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE;

    LIST(struct node) children = {0};
    struct map seen = {.arena = &reader->scratch};
    for (;;) {
        if (!advance(reader))
            return false;
        if (reader->event.type == YAML_SEQUENCE_END_EVENT || reader->event.type == YAML_MAPPING_END_EVENT)
            break;

        struct node child;
        bool ok;
        if (type == NODE_TABLE)
            ok = read_pair(reader, &seen, &child, depth);
        else
            ok = read_value(reader, &child, depth);
        if (!ok)
            return false;
        LIST_PUSH(&reader->scratch, children) = child;
    }

    out->type = type;
    out->count = children.count;
    out->children = arena_copy(reader->arena, children.items, children.count * sizeof *children.items);
    return true;
}

static bool read_alias(struct yaml_reader *reader, struct node *out)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const uint32_t found = map_get(&reader->anchor_names, name, strlen(name));
    if (found == MAP_MISSING)
        return node_error(reader->err, out, "*%s names no anchor; if it is meant as text, put it in quotes", name);

    const struct anchor *anchor = &reader->anchors.items[found];
    reader->nodes += anchor->weight;
    reader->aliased += anchor->weight;
    if (reader->aliased > ALIASED_NODE_LIMIT)
        return node_error(reader->err, out, "aliases expand to more than the limit of %d values", ALIASED_NODE_LIMIT);

    const struct position start = out->start;
    *out = anchor->node;
    /* An edit must replace the alias, and not what it stands for. */
    out->start = out->value = start;
    out->end = position_of(reader->event.end_mark);
    out->spread = false;
    return true;
}

static const char *anchor_of(struct yaml_reader *reader)
{
    const yaml_event_t *event = &reader->event;
    const yaml_char_t *name;
    if (event->type == YAML_SCALAR_EVENT)
        name = event->data.scalar.anchor;
    else if (event->type == YAML_SEQUENCE_START_EVENT)
        name = event->data.sequence_start.anchor;
    else
        name = event->data.mapping_start.anchor;

    return name ? arena_strdup(&reader->scratch, (const char *)name) : NULL;
}

/* Reads the value that the current event starts, and stops on its last event. */
static bool read_value(struct yaml_reader *reader, struct node *out, int depth)
{
    const yaml_event_type_t type = reader->event.type;
    const struct position start = position_of(reader->event.start_mark);
    *out = (struct node){.type = NODE_NULL, .text = "", .file = reader->file, .start = start, .value = start};
    if (type == YAML_ALIAS_EVENT)
        return read_alias(reader, out);

    const char *anchor = anchor_of(reader);
    const uint64_t before = reader->nodes++;

    bool ok;
    if (type == YAML_SCALAR_EVENT)
        ok = read_scalar(reader, out);
    else if (type == YAML_SEQUENCE_START_EVENT)
        ok = read_children(reader, out, NODE_ARRAY, depth + 1);
    else
        ok = read_children(reader, out, NODE_TABLE, depth + 1);
    if (!ok)
        return false;

    out->end = position_of(reader->event.end_mark);
    if (anchor) {
        *map_slot(&reader->anchor_names, anchor, strlen(anchor)) = reader->anchors.count;
        LIST_PUSH(&reader->scratch, reader->anchors) = (struct anchor){.node = *out, .weight = reader->nodes - before};
    }
    return true;
}

static bool read_stream(struct yaml_reader *reader, struct node *root)
{
    *root = (struct node){.type = NODE_NULL, .text = "", .file = reader->file, .start = {1, 1}};
    while (advance(reader) && reader->event.type != YAML_STREAM_END_EVENT) {
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;

        struct node document;
        if (!advance(reader) || !read_value(reader, &document, 0))
            return false;
        if (document.type == NODE_NULL)
            continue;

        if (root->type != NODE_NULL)
            return node_error(reader->err, &document, "a second document starts here; a file may hold only one");
        *root = document;
    }
    return reader->event.type == YAML_STREAM_END_EVENT;
}

const struct node *yaml_parse(struct arena *arena, const char *file, const char *text, size_t size, struct error *err)
{
    struct yaml_reader reader = {.arena = arena, .file = file, .err = err};
    reader.anchor_names.arena = &reader.scratch;
    if (!yaml_parser_initialize(&reader.parser))
        arena_exhausted();
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, size);

    struct node *root = ARENA_NEW(arena, struct node, 1);
    const bool ok = read_stream(&reader, root);

    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    arena_free(&reader.scratch);
    return ok ? root : NULL;
}
