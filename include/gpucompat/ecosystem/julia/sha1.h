/* sha1.h - the hash that git and Pkg name things by. */
#ifndef GPUCOMPAT_ECOSYSTEM_JULIA_SHA1_H
#define GPUCOMPAT_ECOSYSTEM_JULIA_SHA1_H
#include <stddef.h>
#include <stdint.h>

#define SHA1_SIZE 20

/* The hash of `head` followed by `body`. Neither may exceed 2 GB. */
void sha1(const void *head, size_t head_size, const void *body, size_t body_size, uint8_t out[SHA1_SIZE]);
#endif
