/* arena.h - memory that lives as long as a job, and lists that grow inside it. */
#ifndef GPUCOMPAT_BASE_ARENA_H
#define GPUCOMPAT_BASE_ARENA_H
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Starts as {0}. One thread at a time. */
struct arena {
    struct arena_block *blocks;
    char *next;
    size_t left;
};

/* Zeroed memory, aligned for any type. Never NULL: exhaustion ends the process with status 4. */
__attribute__((returns_nonnull)) void *arena_alloc(struct arena *arena, size_t count, size_t size);
__attribute__((returns_nonnull)) void *arena_copy(struct arena *arena, const void *data, size_t size);
__attribute__((returns_nonnull)) char *arena_strdup(struct arena *arena, const char *text);
__attribute__((returns_nonnull)) char *arena_strndup(struct arena *arena, const char *text, size_t length);
__attribute__((returns_nonnull)) char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ends every allocation but keeps the newest block, for a loop that needs scratch memory each turn. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);
__attribute__((noreturn)) void arena_exhausted(void);
/* From now on arena_exhausted() calls `report`, which must not allocate, instead of printing. */
void arena_on_exhaustion(void (*report)(void));

#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* A growing array that starts as {0}. Pushing may move the items. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */
#define LIST(type)                \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }
#define LIST_EACH(type, item, list) for (type *item = (list).items; item && item < (list).items + (list).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Makes room for one more item and stands for it: LIST_PUSH(arena, names) = name; */
#define LIST_PUSH(arena, list)                                                                               \
    (*((list).items = arena_grow(arena, (list).items, (list).count, &(list).capacity, sizeof *(list).items), \
       &(list).items[(list).count++]))
/* Makes room for `total` items at once. */
#define LIST_RESERVE(arena, list, total) \
    ((list).items = arena_reserve(arena, (list).items, (list).count, &(list).capacity, total, sizeof *(list).items))
#define LIST_SORT(list, compare) list_sort((list).items, (list).count, sizeof *(list).items, compare)

__attribute__((returns_nonnull)) void *arena_grow(struct arena *arena, void *items, uint32_t count, uint32_t *capacity,
                                                  size_t size);
__attribute__((returns_nonnull)) void *arena_reserve(struct arena *arena, const void *items, uint32_t count,
                                                     uint32_t *capacity, uint32_t total, size_t size);
/* qsort that accepts an empty list. */
void list_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

typedef LIST(const char *) string_list;
#endif
