#include "gpucompat/report/report.h"
#include <string.h>

static string_list lines_of(struct arena *arena, const char *text)
{
    string_list lines = text_split(arena, text ? text : "", '\n');
    if (!*lines.items[lines.count - 1])
        lines.count--;

    LIST_EACH(const char *, line, lines)
        if (text_ends_with(*line, "\r"))
            *line = arena_strndup(arena, *line, strlen(*line) - 1);
    return lines;
}

/* How many lines of each to skip before the two agree again. The search is greedy: edits are short, so the nearest
 * match is the right one. */
static void find_agreement(string_list before, string_list after, uint32_t at_before, uint32_t at_after,
                           uint32_t *removed, uint32_t *added)
{
    enum {
        FURTHEST = 400
    };
    for (uint32_t distance = 1; distance < FURTHEST; distance++) {
        for (uint32_t skipped = 0; skipped <= distance; skipped++) {
            const uint32_t next_before = at_before + skipped, next_after = at_after + distance - skipped;
            if (next_before < before.count && next_after < after.count &&
                strcmp(before.items[next_before], after.items[next_after]) == 0) {
                *removed = skipped;
                *added = distance - skipped;
                return;
            }
        }
    }

    *removed = before.count - at_before;
    *added = after.count - at_after;
}

static void show_lines(struct page *page, enum style style, char sign, string_list lines, uint32_t from, uint32_t count)
{
    for (uint32_t i = from; i < from + count; i++) {
        const string_list cells = text_split(page->arena, lines.items[i], '\t');
        page_keep(page, style, "%c%s", sign, text_join(page->arena, cells, "    ", "    "));
        page_end(page);
    }
}

/* A unified diff numbers lines from 1, but gives an empty range the number of the line before it. */
static uint32_t hunk_start(uint32_t index, uint32_t count)
{
    return count ? index + 1 : index;
}

static void show_hunks(struct page *page, string_list before, string_list after)
{
    uint32_t at_before = 0, at_after = 0;
    while (at_before < before.count || at_after < after.count) {
        if (at_before < before.count && at_after < after.count &&
            strcmp(before.items[at_before], after.items[at_after]) == 0) {
            at_before++;
            at_after++;
            continue;
        }

        uint32_t removed, added;
        find_agreement(before, after, at_before, at_after, &removed, &added);
        page_line(page, STYLE_FAINT, "@@ -%u,%u +%u,%u @@", hunk_start(at_before, removed), removed,
                  hunk_start(at_after, added), added);
        show_lines(page, STYLE_BAD, '-', before, at_before, removed);
        show_lines(page, STYLE_GOOD, '+', after, at_after, added);
        at_before += removed;
        at_after += added;
    }
}

void drafts_show(struct page *page, draft_list drafts)
{
    /* The lines of a diff must not wrap. */
    const uint32_t width = page->options.width;
    page->options.width = 0;

    LIST_EACH(const struct draft, draft, drafts) {
        page_keep(page, STYLE_STRONG, "--- %s", draft->before ? draft->path : "/dev/null");
        page_end(page);
        page_keep(page, STYLE_STRONG, "+++ %s", draft->path);
        page_end(page);
        show_hunks(page, lines_of(page->arena, draft->before), lines_of(page->arena, draft->text));
    }

    page->options.width = width;
}
