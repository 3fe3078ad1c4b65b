#include "gpucompat/base/library.h"
#include <dlfcn.h>
#include <string.h>

bool library_load(const char *soname, const char *const *names, void *api, struct error *err)
{
    void *library = dlopen(soname, RTLD_LAZY);
    for (size_t i = 0; library && names[i]; i++) {
        void *function = dlsym(library, names[i]);
        if (!function)
            library = NULL;
        memcpy((char *)api + i * sizeof function, &function, sizeof function);
    }

    if (!library)
        return error_system(err, NULL, "%s is needed for this, and cannot be loaded: %s", soname, dlerror());
    return true;
}
