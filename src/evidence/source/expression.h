/* expression.h - the tokens of a condition, and its value once every name in it has become a number. */
#ifndef GPUCOMPAT_SCAN_EXPRESSION_H
#define GPUCOMPAT_SCAN_EXPRESSION_H
#include "gpucompat/model/version.h"
#include "value.h"

#define EXPRESSION_TOKEN_LIMIT 1024

enum token_kind {
    TOKEN_PUNCTUATOR,
    TOKEN_NAME,
    TOKEN_HEADER, /* the operand of __has_include, without its <> */
    TOKEN_VALUE,
};

struct token {
    enum token_kind kind;
    struct slice text;
    struct interval value;
};

typedef LIST(struct token) token_list;

/* False if there are more than EXPRESSION_TOKEN_LIMIT. The tokens point into `text`. */
bool tokens_read(struct arena *arena, const char *text, token_list *tokens);
/* Is there a token at `index`, and is it that punctuator? */
bool tokens_have(token_list tokens, uint32_t index, const char *punctuator);
/* False if the tokens are not one expression of punctuators and values. */
bool tokens_evaluate(token_list tokens, struct interval *out);

/* The value of a vendor's macro in one release. MAJOR, MINOR and PATCH are its numbers, and ANY is 0 or 1, which makes
 * `ANY * 99` anything from 0 to 99. */
bool vendor_value(struct arena *arena, const char *expression, struct triple release, struct interval *out);
#endif
