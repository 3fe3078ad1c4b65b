#include "gpucompat/ecosystem/julia/julia.h"
#include "gpucompat/ecosystem/native/native.h"

const struct ecosystem *const ecosystems[] = {
    &julia_ecosystem,
    &native_ecosystem,
    NULL,
};
