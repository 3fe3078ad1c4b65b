#include "gpucompat/cli/cli_machine.h"
#include <stdlib.h>
#include <string.h>

bool duration_parse(const char *text, uint64_t *milliseconds)
{
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"ms", 1}, {"s", 1e3}, {"m", 60e3}, {"min", 60e3}, {"h", 3600e3}, {"d", 86400e3}};
    const double longest = 366 * 86400e3;

    char *end = NULL;
    const double number = strtod(text, &end);
    if (end != text + strspn(text, "0123456789."))
        return false;

    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const double total = number * units[i].milliseconds;
        if (strcmp(end, units[i].name) == 0 && total >= 1 && total <= longest) {
            *milliseconds = (uint64_t)total;
            return true;
        }
    }
    return false;
}

bool cli_timeout(const struct invocation *call, uint64_t *milliseconds, struct error *err)
{
    const char *value = cli_value(call, OPTION_TIMEOUT);
    *milliseconds = 0;
    if (!value || duration_parse(value, milliseconds))
        return true;

    const bool is_bare_number = !value[strspn(value, "0123456789.")];
    if (is_bare_number && duration_parse(arena_printf(call->arena, "%ss", value), milliseconds))
        return true;
    return error_at(err, NULL, 0, "--timeout must be a duration such as 30s or 2m, not %s", value);
}
