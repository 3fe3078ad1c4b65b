#include "gpucompat/model/wish.h"
#include "gpucompat/base/text.h"
#include <string.h>

bool wish_parse(struct arena *arena, const char *text, const char *label, struct wish *out, struct error *err)
{
    if (strstr(text, "://"))
        return error_at(err, label, 0, "a package is named here, not given by its URL");

    const char *at = strchrnul(text, '@');
    char *name = arena_strndup(arena, text, (size_t)(at - text)), *equals = strchr(name, '=');
    *out = (struct wish){.name = name, .bound = *at ? at + 1 : "", .place.file = label};
    if (equals) {
        *equals = '\0';
        if (!uuid_parse(equals + 1, &out->uuid))
            return error_at(err, label, 0, "write NAME@VERSION for a version; after \"=\" comes a UUID");
    }
    if (text_ends_with(name, ".jl"))
        name[strlen(name) - strlen(".jl")] = '\0';
    if (!*name)
        return error_at(err, label, 0, "a package name is needed");
    return spec_parse(arena, *at ? out->bound : "*", &out->ranges, err) || error_at(err, label, 0, "%s", err->message);
}
