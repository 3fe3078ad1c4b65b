/* JUnit XML: one test case for each notice. */
#include "gpucompat/base/map.h"
#include "gpucompat/base/text.h"
#include "gpucompat/report/notice.h"
#include <string.h>

static const char *escape_xml(struct arena *arena, const char *text)
{
    /* U+FFFE and U+FFFF are valid UTF-8, but not valid XML. */
    static const char *const escapes[] = {"&",      "&amp;",        "<", "&lt;",         ">", "&gt;", "\"",
                                          "&quot;", "\xef\xbf\xbe", "?", "\xef\xbf\xbf", "?", NULL};
    return text_replace(arena, text_printable_lines(arena, text), escapes);
}

/* Readers may keep only one test case of a name, so later ones are numbered. */
static const char *unique_name(struct arena *arena, struct map *uses, const char *name)
{
    uint32_t *count = map_slot(uses, name, strlen(name));
    *count = *count == MAP_MISSING ? 1 : *count + 1;
    return *count == 1 ? name : arena_printf(arena, "%s (%u)", name, *count);
}

static void add_case(struct text *out, const struct notice *notice, const char *name)
{
    struct arena *arena = out->arena;
    const char *message = escape_xml(arena, notice->message);
    const char *body =
        notice->detail ? arena_printf(arena, "%s\n%s", message, escape_xml(arena, notice->detail)) : message;

    text_printf(out, "    <testcase classname=\"gpucompat.%s\" name=\"%s\"", notice->group, escape_xml(arena, name));
    if (notice->place.line)
        text_printf(out, " file=\"%s\" line=\"%u\"", escape_xml(arena, notice->place.file), notice->place.line);

    if (notice->kind >= NOTICE_FAILED) {
        const char *element = notice->kind == NOTICE_FAILED ? "failure" : "error";
        text_printf(out, ">\n      <%s message=\"%s\">%s</%s>\n", element, message, body, element);
    } else if (notice->kind == NOTICE_SKIPPED) {
        text_printf(out, ">\n      <skipped message=\"%s\"/>\n", message);
    } else {
        text_printf(out, ">\n      <system-out>%s</system-out>\n", body);
    }
    text_add(out, "    </testcase>\n");
}

const char *notices_junit(struct arena *arena, const char *suite, notice_list notices)
{
    uint32_t counts[NOTICE_BROKEN + 1] = {0};
    LIST_EACH(const struct notice, notice, notices)
        counts[notice->kind]++;

    struct text out = {.arena = arena};
    struct map uses = {.arena = arena};
    text_add(&out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    text_printf(&out, "  <testsuite name=\"gpucompat %s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\">\n",
                suite, notices.count, counts[NOTICE_FAILED], counts[NOTICE_BROKEN], counts[NOTICE_SKIPPED]);
    LIST_EACH(const struct notice, notice, notices)
        add_case(&out, notice, unique_name(arena, &uses, notice->name));
    text_add(&out, "  </testsuite>\n</testsuites>\n");
    return out.data;
}
