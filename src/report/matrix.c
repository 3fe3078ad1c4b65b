#include "gpucompat/report/matrix.h"
#include "gpucompat/base/map.h"
#include "gpucompat/catalog/binding.h"
#include "gpucompat/report/words.h"
#include <string.h>
#include <sys/param.h>

const char *cell_title(struct arena *arena, const struct cell *cell)
{
    struct text title = {.arena = arena};
    text_add(&title, cell->backend);
    if (cell->language)
        text_printf(&title, ", Julia %s", cell->language);
    if (cell->machine)
        text_printf(&title, ", %s", cell->machine);
    return text_string(&title);
}

const char *gap_words(struct arena *arena, const struct gap *gap)
{
    return arena_printf(arena, "%s %s names %s, but not %s", gap->package, gap->version,
                        text_join(arena, gap->supported, ", ", " and "), text_join(arena, gap->lacking, ", ", " or "));
}

bool matrix_has_substance(const struct matrix *matrix)
{
    LIST_EACH(const struct cell, cell, matrix->cells)
        if (!cell->lacks_gpu)
            return true;
    return false;
}

cell_list matrix_rows(struct arena *arena, const struct matrix *matrix)
{
    const bool has_substance = matrix_has_substance(matrix);
    cell_list rows = {0};
    LIST_RESERVE(arena, rows, matrix->cells.count);
    struct map numbers = {.arena = arena};
    LIST_EACH(const struct cell, cell, matrix->cells) {
        if (cell->lacks_gpu && has_substance)
            continue;

        const char *key = arena_printf(arena, "%s\n%s\n%s\n%s", cell->backend, cell->language ? cell->language : "",
                                       cell_word(cell), cell->result);
        uint32_t *number = map_slot(&numbers, key, strlen(key));
        if (*number == MAP_MISSING) {
            *number = rows.count;
            LIST_PUSH(arena, rows) = *cell;
            LIST_RESERVE(arena, rows.items[*number].nodes, cell->nodes.count);
            continue;
        }

        struct cell *row = &rows.items[*number];
        LIST_EACH(const char *, node, cell->nodes)
            LIST_PUSH(arena, row->nodes) = *node;
        if (row->machine)
            row->machine = nodes_label(arena, row->nodes);
    }
    return rows;
}

void matrix_verdict_show(struct page *page, const struct matrix *matrix)
{
    const cell_list rows = matrix_rows(page->arena, matrix);
    uint32_t failures = 0;
    string_list failing = {0};
    LIST_EACH(const struct cell, row, rows) {
        if (row->verdict == VERDICT_RESOLVED)
            continue;
        failures++;
        if (!text_listed(failing, row->backend))
            LIST_PUSH(page->arena, failing) = row->backend;
    }

    const char *all = words_count(page->arena, rows.count, "combination");
    const bool passed = matrix->verdict == VERDICT_RESOLVED;
    page_add(page, passed ? STYLE_GOOD : STYLE_BAD, passed ? "Resolved: " : "Failed: ");
    page_hang(page, "    ");
    if (!matrix_has_substance(matrix))
        page_line(page, STYLE_STRONG, "%sno machine has a GPU for any of these back ends.",
                  passed ? "the versions fit, but " : "");
    else if (passed)
        page_line(page, STYLE_STRONG, "%u of %s.", rows.count, all);
    else
        page_line(page, STYLE_STRONG, "%u of %s, with %s.", failures, all,
                  text_join(page->arena, failing, ", ", " and "));
}

enum {
    LABELS = 3
};

static void start_row(struct page *page, enum style style, const char *const labels[LABELS],
                      const size_t widths[LABELS])
{
    for (size_t i = 0, column = 0; i < LABELS; i++) {
        if (!widths[i])
            continue;
        page_add(page, style, "%s", labels[i]);
        column += widths[i] + 2;
        page_pad(page, column);
    }
}

static const char *const headings[LABELS] = {"Back end", "Julia", "Machine"};

/* A column in which no cell has a label keeps the width 0. */
static void measure(cell_list rows, size_t widths[LABELS])
{
    LIST_EACH(const struct cell, cell, rows) {
        const char *const labels[LABELS] = {cell->backend, cell->language, cell->machine};
        for (size_t i = 0; i < LABELS; i++) {
            if (!labels[i])
                continue;
            widths[i] = MAX(widths[i], strlen(headings[i]));
            widths[i] = MAX(widths[i], text_width(labels[i], strlen(labels[i])));
        }
    }
}

const char *cell_word(const struct cell *cell)
{
    if (cell->erred)
        return "error";
    if (cell->lacks_gpu)
        return "no GPU";
    return cell->verdict == VERDICT_RESOLVED ? "ok" : "fails";
}

static bool has_row(cell_list rows, const char *backend)
{
    LIST_EACH(const struct cell, row, rows)
        if (strcmp(row->backend, backend) == 0)
            return true;
    return false;
}

static void omitted_show(struct page *page, const struct matrix *matrix, cell_list rows)
{
    uint32_t count = 0;
    string_list untried = {0};
    LIST_EACH(const struct cell, cell, matrix->cells) {
        if (!cell->lacks_gpu)
            continue;
        count++;
        if (!text_listed(untried, cell->backend) && !has_row(rows, cell->backend))
            LIST_PUSH(page->arena, untried) = cell->backend;
    }
    if (!count || !matrix_has_substance(matrix))
        return;

    page_add(page, STYLE_FAINT, "Left out: %s for machines without such a GPU", words_count(page->arena, count, "row"));
    if (untried.count)
        page_add(page, STYLE_FAINT, ", and so all of %s", text_join(page->arena, untried, ", ", " and "));
    page_line(page, STYLE_FAINT, ".");
}

void matrix_show(struct page *page, const struct matrix *matrix, bool verbose)
{
    const cell_list rows = verbose ? matrix->cells : matrix_rows(page->arena, matrix);
    size_t widths[LABELS] = {0};
    measure(rows, widths);

    /* Wide labels leave too little room for a column of causes. */
    const bool hangs_under_result = 2 * (widths[0] + widths[1] + widths[2]) < page->options.width;

    matrix_verdict_show(page, matrix);
    page_gap(page);
    start_row(page, STYLE_STRONG, headings, widths);
    page_line(page, STYLE_STRONG, "Result");
    LIST_EACH(const struct cell, cell, rows) {
        start_row(page, STYLE_PLAIN, (const char *const[]){cell->backend, cell->language, cell->machine}, widths);
        const enum style style = cell->verdict == VERDICT_RESOLVED ? STYLE_GOOD : STYLE_BAD;
        page_add(page, cell->lacks_gpu ? STYLE_FAINT : style, "%-7s", cell_word(cell));
        page_hang(page, hangs_under_result ? NULL : "    ");
        page_line(page, STYLE_PLAIN, "%s", cell->result);
    }
    if (!verbose)
        omitted_show(page, matrix, rows);

    if (matrix->gaps.count) {
        page_gap(page);
        page_line(page, STYLE_WARNING, "Back ends that a dependency may have no code for:");
    }
    LIST_EACH(const struct gap, gap, matrix->gaps) {
        page_add(page, STYLE_PLAIN, "  ");
        page_hang(page, "      ");
        page_line(page, STYLE_PLAIN, "%s", gap_words(page->arena, gap));
    }
}

cJSON *matrix_json(const struct matrix *matrix)
{
    cJSON *root = json_start(matrix->erred ? "error" : verdict_name(matrix->verdict));
    cJSON *cells = json_list(root, "cells"), *gaps = json_list(root, "gaps");

    LIST_EACH(const struct cell, cell, matrix->cells) {
        cJSON *entry = json_append(cells);
        json_add_string(entry, "backend", cell->backend);
        json_add_string(entry, "julia", cell->language);
        json_add_string(entry, "machine", cell->machine);
        json_add_string(entry, "status", cell->erred ? "error" : verdict_name(cell->verdict));
        json_add_string(entry, "version", cell->version);
        json_add_string(entry, "cause", cell->verdict == VERDICT_RESOLVED ? NULL : cell->result);
        json_add_place(entry, cell->place.file, cell->place.line);
        cJSON_AddBoolToObject(entry, "lacks_gpu", cell->lacks_gpu);
    }

    LIST_EACH(const struct gap, gap, matrix->gaps) {
        cJSON *entry = json_append(gaps);
        json_add_string(entry, "name", gap->package);
        json_add_string(entry, "version", gap->version);
        json_add_strings(entry, "supports", gap->supported);
        json_add_strings(entry, "lacks", gap->lacking);
    }
    return root;
}
