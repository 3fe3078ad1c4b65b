#include "gpucompat/ecosystem/julia/sha1.h"
#include <solv/chksum.h>

void sha1(const void *head, size_t head_size, const void *body, size_t body_size, uint8_t out[SHA1_SIZE])
{
    Chksum *sum = solv_chksum_create(REPOKEY_TYPE_SHA1);
    solv_chksum_add(sum, head, (int)head_size);
    solv_chksum_add(sum, body, (int)body_size);
    solv_chksum_free(sum, out);
}
