/* setting.h - Julia's Boolean environment variables. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_SETTING_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_SETTING_H
#include <stdbool.h>

/* Is it 1, t, true, y or yes, in any case? */
bool julia_setting_is_true(char *const *environment, const char *name);
#endif
