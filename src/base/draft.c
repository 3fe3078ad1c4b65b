#include "gpucompat/base/draft.h"
#include "gpucompat/base/file.h"
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const struct draft *find(draft_list drafts, const char *path)
{
    LIST_EACH(const struct draft, draft, drafts)
        if (strcmp(draft->path, path) == 0)
            return draft;
    return NULL;
}

const char *drafts_read(struct arena *arena, draft_list drafts, const char *path, struct error *err)
{
    const struct draft *draft = find(drafts, path);
    if (draft)
        return draft->text;

    size_t size = 0;
    const char *text = file_read(arena, path, &size, err);
    if (!text || strlen(text) == size)
        return text;

    error_at(err, path, 0, "holds NUL bytes, so it is not UTF-8 text; if it was saved as UTF-16, save it as UTF-8");
    return NULL;
}

const struct node *drafts_load_toml(struct arena *arena, draft_list drafts, const char *path, struct error *err)
{
    const char *text = drafts_read(arena, drafts, path, err);
    return text ? toml_parse(arena, path, text, strlen(text), err) : NULL;
}

const struct node *drafts_load_yaml(struct arena *arena, draft_list drafts, const char *path, struct error *err)
{
    const struct draft *draft = find(drafts, path);
    return draft ? yaml_parse(arena, path, draft->text, strlen(draft->text), err) : yaml_load(arena, path, err);
}

bool drafts_have_file(draft_list drafts, const char *path)
{
    return find(drafts, path) || file_exists(path);
}

draft_list drafts_with(struct arena *arena, draft_list drafts, const char *path, const char *before, const char *text)
{
    const struct draft *earlier = find(drafts, path);
    const struct draft next = {.path = path, .before = earlier ? earlier->before : before, .text = text};

    draft_list result = {0};
    LIST_EACH(const struct draft, draft, drafts)
        if (draft != earlier)
            LIST_PUSH(arena, result) = *draft;
    if (!next.before || strcmp(next.before, text) != 0)
        LIST_PUSH(arena, result) = next;
    return result;
}

static bool is_unchanged(struct arena *arena, const struct draft *draft, struct error *err)
{
    const bool exists = file_exists(draft->path);
    const char *now = exists ? file_read(arena, draft->path, NULL, err) : NULL;

    if (!draft->before && !exists)
        return true;
    if (draft->before && now && strcmp(now, draft->before) == 0)
        return true;
    return error_system(err, draft->path, "changed on disk after it was read, so nothing was written");
}

static void restore(const struct draft *draft, const struct staged_file *file)
{
    struct error ignored;
    if (draft->before)
        file_replace(draft->path, draft->before, strlen(draft->before), &ignored);
    else
        unlink(file->path);
}

/* A two-phase commit: no file is replaced until all are staged, and a failure rolls back those already replaced. */
static bool save_all(draft_list drafts, struct error *err)
{
    struct arena scratch = {0};
    struct staged_file *files = ARENA_NEW(&scratch, struct staged_file, drafts.count);

    uint32_t staged = 0;
    LIST_EACH(const struct draft, draft, drafts) {
        if (!is_unchanged(&scratch, draft, err) ||
            !file_stage(&scratch, draft->path, draft->text, strlen(draft->text), &files[staged], err))
            break;
        staged++;
    }

    uint32_t committed = 0;
    if (staged == drafts.count)
        while (committed < staged && file_commit(&files[committed], err))
            committed++;

    if (committed < drafts.count) {
        for (uint32_t i = 0; i < committed; i++)
            restore(&drafts.items[i], &files[i]);
        for (uint32_t i = committed; i < staged; i++)
            file_discard(&files[i]);
    }

    arena_free(&scratch);
    return committed == drafts.count;
}

bool drafts_save(draft_list drafts, struct error *err)
{
    /* Ctrl-C waits, so that it leaves neither half of a fix nor a temporary file. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);

    const bool saved = save_all(drafts, err);

    sigprocmask(SIG_SETMASK, &before, NULL);
    return saved;
}
