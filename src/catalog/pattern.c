#include "gpucompat/base/text.h"
#include "gpucompat/catalog/catalog.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

bool pattern_parse(struct arena *arena, const char *text, struct pattern *out, struct error *err)
{
    const char *start = *text == 'v' ? text + 1 : text; /* as in v6.0 */
    *out = (struct pattern){.text = text,
                            .is_range = !isalpha((unsigned char)*start),
                            .negated = strncasecmp(text, "not ", strlen("not ")) == 0};
    if (out->is_range)
        return spec_parse(arena, text, &out->ranges, err);

    out->words = text_split(arena, text + (out->negated ? strlen("not ") : 0), '|');
    LIST_EACH(const char *, word, out->words) {
        *word += strspn(*word, " ");
        size_t length = strlen(*word);
        while (length && (*word)[length - 1] == ' ')
            length--;
        *word = arena_strndup(arena, *word, length);
    }
    return true;
}

bool pattern_matches(const struct pattern *pattern, const char *value)
{
    if (pattern->is_range) {
        struct version version;
        if (!version_parse(value, &version))
            return strcmp(pattern->text, "*") == 0;
        return ranges_admit(pattern->ranges, version.number);
    }

    LIST_EACH(const char *, word, pattern->words) {
        const size_t length = strlen(*word);
        if (strncasecmp(value, *word, length) == 0 && (!value[length] || value[length] == '-'))
            return !pattern->negated;
    }
    return pattern->negated;
}

bool version_is_beyond(const char *version, const char *known)
{
    struct version have, last;
    if (!version || !known || !version_parse(version, &have) || !version_parse(known, &last))
        return false;
    return triple_compare(have.number, triple_last(last.number, last.given)) > 0;
}
