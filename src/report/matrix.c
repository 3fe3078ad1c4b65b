#include "gpucompat/report/matrix.h"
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
static void measure(const struct matrix *matrix, size_t widths[LABELS])
{
    LIST_EACH(const struct cell, cell, matrix->cells) {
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

void matrix_show(struct page *page, const struct matrix *matrix)
{
    size_t widths[LABELS] = {0};
    measure(matrix, widths);

    start_row(page, STYLE_STRONG, headings, widths);
    page_line(page, STYLE_STRONG, "Result");
    LIST_EACH(const struct cell, cell, matrix->cells) {
        start_row(page, STYLE_PLAIN, (const char *const[]){cell->backend, cell->language, cell->machine}, widths);
        const enum style style = cell->verdict == VERDICT_RESOLVED ? STYLE_GOOD : STYLE_BAD;
        page_add(page, cell->lacks_gpu ? STYLE_FAINT : style, "%-7s", cell_word(cell));
        page_hang(page, NULL);
        page_line(page, STYLE_PLAIN, "%s", cell->result);
    }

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
