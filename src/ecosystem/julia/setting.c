#include "gpucompat/ecosystem/julia/setting.h"
#include "gpucompat/base/file.h"
#include <strings.h>

bool julia_setting_is_true(char *const *environment, const char *name)
{
    static const char *const truths[] = {"1", "t", "true", "y", "yes"};
    const char *value = environment_get(environment, name);
    for (size_t i = 0; value && i < COUNT_OF(truths); i++)
        if (strcasecmp(value, truths[i]) == 0)
            return true;
    return false;
}
