/* Bump allocation from a chain of blocks, each twice the size of the last up to a limit. */
#include "gpucompat/base/arena.h"
#include "gpucompat/base/text.h"
#include <stdalign.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
/* A block for each allocation, so that the sanitizer sees its ends. */
static const size_t first_block = 0, largest_block = 0, alignment = 1;
#else
static const size_t first_block = 16 << 10, largest_block = 1 << 20, alignment = alignof(max_align_t);
#endif

struct arena_block {
    struct arena_block *older;
    size_t size;
    alignas(max_align_t) char data[];
};

static void (*report_exhaustion)(void);

void arena_on_exhaustion(void (*report)(void))
{
    report_exhaustion = report;
}

_Noreturn void arena_exhausted(void)
{
    /* Of several threads that run out together, one reports and the others wait for the end. */
    static atomic_flag reporting = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&reporting))
        pause();

    if (report_exhaustion)
        report_exhaustion();
    else
        fputs("gpucompat: out of memory\n", stderr);
    _Exit(4);
}

static void add_block(struct arena *arena, size_t needed)
{
    size_t size = arena->blocks ? arena->blocks->size * 2 : first_block;
    if (size > largest_block)
        size = largest_block;
    if (size < needed)
        size = needed;

    struct arena_block *block = malloc(sizeof *block + size);
    if (!block)
        arena_exhausted();

    block->older = arena->blocks;
    block->size = size;
    *arena = (struct arena){.blocks = block, .next = block->data, .left = size};
}

static void *bump_allocate(struct arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        arena_exhausted();

    bytes = (bytes + alignment - 1) & ~(alignment - 1);
    if (!arena->blocks || bytes > arena->left)
        add_block(arena, bytes);

    char *memory = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return memory;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    return memset(bump_allocate(arena, count, size), 0, count * size);
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
    void *copy = bump_allocate(arena, size, 1);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
    char *copy = bump_allocate(arena, length + 1, 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    struct text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

void *arena_grow(struct arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    if (count > UINT32_MAX / 2)
        arena_exhausted();
    return arena_reserve(arena, items, count, capacity, count < 4 ? 8 : count * 2, size);
}

void *arena_reserve(struct arena *arena, const void *items, uint32_t count, uint32_t *capacity, uint32_t total,
                    size_t size)
{
    *capacity = total > count ? total : count;
    void *grown = bump_allocate(arena, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}

void list_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}

static void free_blocks(struct arena_block *block)
{
    while (block) {
        struct arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void arena_reset(struct arena *arena)
{
    struct arena_block *block = arena->blocks;
    if (!block || block->size > largest_block) {
        arena_free(arena);
        return;
    }

    free_blocks(block->older);
    block->older = NULL;
    *arena = (struct arena){.blocks = block, .next = block->data, .left = block->size};
}

void arena_free(struct arena *arena)
{
    free_blocks(arena->blocks);
    *arena = (struct arena){0};
}
