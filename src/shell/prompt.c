/* Line editing, history and the Tab key, by libedit. The history is not written anywhere. */
#include "gpucompat/base/library.h"
#include "shell.h"
#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <string.h>

#define FUNCTIONS(X) \
    X(el_init)       \
    X(el_end) X(el_set) X(el_wset) X(el_gets) X(el_line) X(el_insertstr) X(history_init) X(history_end) X(history)

enum {
    HISTORY_LINES = 1000,
    LISTED_LIMIT = 120
};

struct prompt {
    struct {
        FUNCTIONS(LIBRARY_MEMBER)
    } api;
    const struct shell *shell;
    EditLine *editor;
    History *history;
    bool cancelled; /* the line was ended by Ctrl-C */
};

/* libedit's callbacks get only the editor. el_get() could give them the prompt, but it is itself reached through the
 * prompt's `api`. */
static struct prompt *open_prompt;

static char *prompt_text(EditLine *editor)
{
    static char text[] = PROMPT;
    (void)editor;
    return text;
}

static void list_words(struct arena *arena, const struct prompt *prompt, string_list words)
{
    struct page page = page_start(arena, cli_page(prompt->shell->call).options);
    const uint32_t more = words.count > LISTED_LIMIT ? words.count - LISTED_LIMIT : 0;
    words.count -= more;

    page_end(&page);
    page_line(&page, STYLE_PLAIN, "%s%s", text_join(arena, words, "  ", "  "),
              more ? arena_printf(arena, "  and %u more", more) : "");
    fputs(page.out.data, prompt->shell->call->out);
}

static size_t common_length(string_list words)
{
    size_t common = words.count ? strlen(words.items[0]) : 0;
    LIST_EACH(const char *, word, words)
        while (strncmp(*word, words.items[0], common) != 0)
            common--;
    return common;
}

/* Adds what all candidates share or, if that is nothing, lists them. */
static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    struct arena arena = {0};
    const LineInfo *info = open_prompt->api.el_line(editor);
    const char *line = arena_strndup(&arena, info->buffer, (size_t)(info->cursor - info->buffer));
    size_t start = 0;
    const string_list words = shell_complete(&arena, open_prompt->shell, line, &start);

    const size_t typed = strlen(line) - start, common = common_length(words);
    unsigned char action = words.count ? CC_REFRESH : CC_ERROR;
    if (common > typed) {
        open_prompt->api.el_insertstr(editor, arena_strndup(&arena, words.items[0] + typed, common - typed));
    } else if (words.count > 1) {
        list_words(&arena, open_prompt, words);
        action = CC_REDISPLAY;
    }

    arena_free(&arena);
    return action;
}

static unsigned char cancel(EditLine *editor, int key)
{
    (void)editor;
    (void)key;
    open_prompt->cancelled = true;
    return CC_EOF;
}

static void bind_keys(const struct prompt *prompt)
{
    /* el_set() would copy these names, and never free them. */
    prompt->api.el_wset(prompt->editor, EL_ADDFN, L"complete", L"Complete a command, package or version", complete);
    prompt->api.el_wset(prompt->editor, EL_ADDFN, L"cancel", L"Drop the line", cancel);
    prompt->api.el_set(prompt->editor, EL_BIND, "^I", "complete", NULL);
    prompt->api.el_set(prompt->editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    /* While a line is edited, Ctrl-C is a key: libedit would miss a signal that came between two reads. */
    prompt->api.el_set(prompt->editor, EL_SETTY, "-d", "-intr", "intr=", NULL);
    prompt->api.el_set(prompt->editor, EL_BIND, "^C", "cancel", NULL);
}

struct prompt *prompt_open(struct arena *arena, const struct shell *shell, FILE *in, FILE *out, struct error *err)
{
    static const char *const names[] = {FUNCTIONS(LIBRARY_NAME) NULL};
    struct prompt *prompt = ARENA_NEW(arena, struct prompt, 1);
    open_prompt = prompt;
    if (!library_load("libedit.so.2", names, &prompt->api, err))
        return NULL;

    setlocale(LC_CTYPE, "");
    prompt->shell = shell;
    prompt->editor = prompt->api.el_init("gpucompat", in, out, shell->call->messages);
    prompt->history = prompt->api.history_init();
    if (!prompt->editor || !prompt->history)
        arena_exhausted();

    HistEvent event;
    prompt->api.history(prompt->history, &event, H_SETSIZE, HISTORY_LINES);
    prompt->api.history(prompt->history, &event, H_SETUNIQUE, 1);

    prompt->api.el_set(prompt->editor, EL_EDITOR, "emacs");
    prompt->api.el_set(prompt->editor, EL_SIGNAL, 1);
    prompt->api.el_set(prompt->editor, EL_PROMPT, prompt_text);
    prompt->api.el_set(prompt->editor, EL_HIST, prompt->api.history, prompt->history);
    bind_keys(prompt);
    return prompt;
}

enum prompt_result prompt_read(struct prompt *prompt, const char **line)
{
    int count = 0;
    HistEvent event;
    prompt->cancelled = false;
    const char *typed = prompt->api.el_gets(prompt->editor, &count);
    if (prompt->cancelled || (count < 0 && errno == EINTR))
        return PROMPT_CANCELLED;
    if (!typed || count <= 0)
        return PROMPT_END;

    if (count > 1)
        prompt->api.history(prompt->history, &event, H_ENTER, typed);
    *line = typed;
    return PROMPT_LINE;
}

void prompt_close(struct prompt *prompt)
{
    prompt->api.el_end(prompt->editor);
    prompt->api.history_end(prompt->history);
    open_prompt = NULL;
}
