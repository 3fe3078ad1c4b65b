#include "gpucompat/report/report.h"
#include <string.h>

static string_list lines_of(struct arena *arena, const char *text)
{
    string_list lines = text_split(arena, text ? text : "", '\n');
    lines.count -= !*lines.items[lines.count - 1];
    LIST_EACH(const char *, line, lines)
        *line = arena_strndup(arena, *line, strlen(*line) - text_ends_with(*line, "\r"));
    return lines;
}

/* How many lines of each to pass before the two agree again. Edits are short, so the nearest match is the right one. */
static void find_agreement(string_list old, string_list new, uint32_t at_old, uint32_t at_new, uint32_t *gone,
                           uint32_t *come)
{
    enum {
        FURTHEST = 400
    };
    for (uint32_t distance = 1; distance < FURTHEST; distance++) {
        for (*gone = 0; *gone <= distance; ++*gone) {
            *come = distance - *gone;
            const uint32_t next_old = at_old + *gone, next_new = at_new + *come;
            if (next_old < old.count && next_new < new.count &&strcmp(old.items[next_old], new.items[next_new]) == 0)
                return;
        }
    }
    *gone = old.count - at_old;
    *come = new.count - at_new;
}

static void show_lines(struct page *page, enum style style, char sign, string_list lines, uint32_t from, uint32_t count)
{
    for (uint32_t i = from; i < from + count; i++) {
        const string_list cells = text_split(page->arena, lines.items[i], '\t');
        page_line(page, style, "%c%s", sign, text_join(page->arena, cells, "    ", "    "));
    }
}

void drafts_show(struct page *page, draft_list drafts)
{
    const uint32_t width = page->options.width;
    page->options.width = 0;
    LIST_EACH(const struct draft, draft, drafts) {
        const string_list old = lines_of(page->arena, draft->before), new = lines_of(page->arena, draft->text);
        page_line(page, STYLE_STRONG, "--- %s", draft->before ? draft->path : "/dev/null");
        page_line(page, STYLE_STRONG, "+++ %s", draft->path);
        for (uint32_t at_old = 0, at_new = 0; at_old < old.count || at_new < new.count;) {
            uint32_t gone = 1, come = 1;
            if (at_old == old.count || at_new == new.count || strcmp(old.items[at_old], new.items[at_new]) != 0) {
                find_agreement(old, new, at_old, at_new, &gone, &come);
                page_line(page, STYLE_FAINT, "@@ -%u,%u +%u,%u @@", at_old + (gone > 0), gone, at_new + (come > 0),
                          come);
                show_lines(page, STYLE_BAD, '-', old, at_old, gone);
                show_lines(page, STYLE_GOOD, '+', new, at_new, come);
            }
            at_old += gone;
            at_new += come;
        }
    }
    page->options.width = width;
}
