/* source.h - what is kept of a source file: its conditionals, macros and includes, and where it mentions a word
 * of the vocabulary. None of it depends on the target. */
#ifndef GPUCOMPAT_SCAN_SOURCE_H
#define GPUCOMPAT_SCAN_SOURCE_H
#include "facts.h"
#include "text.h"

/* Numbers the branches of one file. */
typedef uint32_t branch_id;
#define WHOLE_FILE 0

/* The lines after one #if, #elif or #else. */
struct conditional_branch {
    const char *condition; /* NULL for the whole file, an #else and an include guard */
    branch_id parent;
    branch_id first;     /* of its conditional */
    branch_id previous;  /* of the same conditional; WHOLE_FILE for the first */
    uint32_t start, end; /* offsets in the file */
};

/* A #define or #undef. */
struct definition {
    const char *name;
    const char *body; /* with the parameters, if any; NULL for #undef; no expression if it is very long */
    uint32_t source, offset;
    branch_id branch;
    bool has_parameters;
    bool is_default; /* directly under `#ifndef name` */
};

struct inclusion {
    const char *name;
    branch_id branch;
};

enum name_usage {
    USAGE_PLAIN,
    USAGE_MEMBER,    /* after . or -> */
    USAGE_QUALIFIED, /* after name:: */
    USAGE_DECLARED,  /* the project gives the name a meaning of its own here */
    USAGE_DEFINED,   /* the same with #define */
    USAGE_TESTED,    /* in a condition */
    USAGE_INCLUDED,
};

#define ARGUMENTS_UNKNOWN UINT32_MAX

struct mention {
    word_id word;
    enum name_usage usage;
    branch_id branch;
    uint32_t line;
    uint32_t block;         /* how many lines before it start with }: the same within most functions */
    uint32_t arguments;     /* if it is called */
    const char *variable;   /* a member's object, a qualifier, or what a type declares; may be NULL */
    const char *macro;      /* whose body it is in; may be NULL */
    bool template_variable; /* as in `texture<float, 2> name;` */
};

typedef LIST(struct mention) mention_list;

struct outline {
    LIST(struct conditional_branch) branches; /* in the order of their starts */
    LIST(struct definition) definitions;
    LIST(struct inclusion) inclusions;
    mention_list mentions;
};

/* Overwrites `text`, which ends with its only NUL. The outline points into `arena`, not into `text`. */
struct outline outline_read(struct arena *arena, const struct vocabulary *vocabulary, const char *path, char *text);

/* Fills in the usage, arguments and variables of `name`, from the blanked code between `floor` and the next NUL. */
void usage_read(struct arena *arena, const struct word *word, const char *floor, struct slice name,
                struct mention *mention);
#endif
