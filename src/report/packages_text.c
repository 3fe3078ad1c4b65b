/* The packages of a solution, as text. */
#include "gpucompat/catalog/binding.h"
#include "gpucompat/report/words.h"
#include <string.h>

enum {
    NAME_COLUMN_LIMIT = 34, /* longer names do not push the whole column to the right */
    DIRECT_LIMIT = 16,      /* the most that a short report names */
    GPU_LIMIT = 12,
    USE_LIMIT = 3 /* versions of one part in a cluster; more are only counted */
};

struct row {
    const char *name, *version;
    const char *remark; /* NULL for none */
};

typedef LIST(struct row) row_list;

static const char *remark_on(struct arena *arena, const struct package *package, uint32_t release)
{
    if (package->origin == ORIGIN_STDLIB)
        return "standard library";
    if (package->part && package->part->detail)
        return package->part->detail;
    if (package->part)
        return package->part->holder ? "installed" : NULL;
    if (package->origin != ORIGIN_REGISTRY)
        return package->place.file;
    if (package->locked == NO_ID || package->locked == release)
        return NULL;
    return arena_printf(arena, "the manifest has %s%s", package_version(package, package->locked),
                        set_has(package->available, package->locked) ? "" : ", which is yanked");
}

static struct row row_of(struct arena *arena, const struct report *report, package_id id)
{
    const struct package *package = problem_package(report->problem, id);
    const uint32_t release = report->solution->state[id];
    return (struct row){package->name, package_version(package, release), remark_on(arena, package, release)};
}

static void table_show(struct page *page, const char *title, row_list rows)
{
    if (!rows.count)
        return;

    size_t column = 0;
    LIST_EACH(const struct row, row, rows) {
        const size_t width = text_width(row->name, strlen(row->name));
        if (width > column && width <= NAME_COLUMN_LIMIT)
            column = width;
    }

    page_line(page, STYLE_STRONG, "%s:", title);
    LIST_EACH(const struct row, row, rows) {
        page_add(page, STYLE_PLAIN, "  %s", row->name);
        page_pad(page, column + 2);
        page_label(page, STYLE_PLAIN, "  ");
        page_add(page, STYLE_PLAIN, "%s", row->version);
        if (row->remark)
            page_add(page, STYLE_FAINT, "  (%s)", row->remark);
        page_end(page);
    }
}

/* Names no more than `limit` of them. */
static void paragraph_show(struct page *page, const char *title, row_list rows, uint32_t limit)
{
    if (!rows.count)
        return;

    page_add(page, STYLE_STRONG, "%s: ", title);
    page_hang(page, "  ");
    for (uint32_t i = 0; i < rows.count && i < limit; i++) {
        const struct row *row = &rows.items[i];
        page_add(page, STYLE_PLAIN, "%s", i ? ", " : "");
        page_keep(page, STYLE_PLAIN, "%s %s", row->name, row->version);
        if (row->remark)
            page_add(page, STYLE_FAINT, " (%s)", row->remark);
    }

    if (rows.count > limit)
        page_add(page, STYLE_PLAIN, " and %u more", rows.count - limit);
    page_end(page);
}

/* The nodes of a cluster that use one version of a part. */
struct part_use {
    const struct package *package;
    const char *version;
    string_list nodes;
};

typedef LIST(struct part_use) part_use_list;

static void note_use(struct arena *arena, const struct report *report, package_id id, part_use_list *uses)
{
    const struct package *package = problem_package(report->problem, id);
    const char *version = package_version(package, report->solution->state[id]);
    struct part_use *use = NULL;
    LIST_EACH(struct part_use, known, *uses)
        if (strcmp(known->version, version) == 0)
            use = known;
    if (!use) {
        use = &LIST_PUSH(arena, *uses);
        *use = (struct part_use){.package = package, .version = version};
    }

    LIST_EACH(const char *, node, report->groups.items[package->part->group])
        LIST_PUSH(arena, use->nodes) = *node;
}

/* "11.8 on a and b; 12.6 on c". */
static const char *uses_words(struct arena *arena, part_use_list uses)
{
    if (uses.count > USE_LIMIT)
        return arena_printf(arena, "%u different ones", uses.count);

    string_list phrases = {0};
    LIST_EACH(const struct part_use, use, uses)
        LIST_PUSH(arena, phrases) = arena_printf(arena, "%s on %s", use->version, nodes_label(arena, use->nodes));
    return text_join(arena, phrases, "; ", "; ");
}

/* One row for each part of a cluster's machines, whatever the number of nodes. */
static row_list cluster_rows(struct arena *arena, const struct report *report, id_list parts)
{
    string_list names = {0};
    LIST_EACH(const package_id, id, parts) {
        const char *name = problem_package(report->problem, *id)->part->name;
        if (!text_listed(names, name))
            LIST_PUSH(arena, names) = name;
    }

    row_list rows = {0};
    LIST_EACH(const char *, name, names) {
        part_use_list uses = {0};
        LIST_EACH(const package_id, id, parts)
            if (strcmp(problem_package(report->problem, *id)->part->name, *name) == 0)
                note_use(arena, report, *id, &uses);
        LIST_PUSH(arena, rows) = (struct row){.name = *name, .version = uses_words(arena, uses)};
    }
    return rows;
}

struct sections {
    row_list direct_gpu; /* a short report names these first among the direct ones, so that they are never cut off */
    row_list direct, gpu, machine, others, libraries;
};

static struct sections make_sections(struct arena *arena, const struct report *report, bool verbose)
{
    struct sections sections = {0};
    id_list cluster_parts = {0};
    const id_list order = solution_order(arena, report->problem, report->solution);
    LIST_EACH(const package_id, id, order) {
        const struct package *package = problem_package(report->problem, *id);
        const bool is_on_machine = package->part && package->part->holder;
        if (is_on_machine && report->groups.count > 1 && !verbose) {
            LIST_PUSH(arena, cluster_parts) = *id;
            continue;
        }

        row_list *section = &sections.others;
        if (is_on_machine)
            section = &sections.machine;
        else if (package->direct && !verbose && id_listed(report->gpu_packages, *id))
            section = &sections.direct_gpu;
        else if (package->direct && (verbose || package->origin != ORIGIN_STDLIB))
            section = &sections.direct;
        else if (package->part || id_listed(report->gpu_packages, *id))
            section = &sections.gpu;
        else if (package->origin == ORIGIN_STDLIB)
            section = &sections.libraries;

        struct row row = row_of(arena, report, *id);
        if (package->origin == ORIGIN_STDLIB && !(verbose && package->direct))
            row.remark = NULL;
        LIST_PUSH(arena, *section) = row;
    }

    if (cluster_parts.count)
        sections.machine = cluster_rows(arena, report, cluster_parts);
    return sections;
}

void packages_show(struct page *page, const struct report *report, bool verbose)
{
    const struct sections sections = make_sections(page->arena, report, verbose);
    const char *machine_title = report->machines.count > 1 ? "On the nodes" : "On the machine";
    page_gap(page);
    if (verbose) {
        table_show(page, "Direct", sections.direct);
        table_show(page, "For the GPU", sections.gpu);
        table_show(page, machine_title, sections.machine);
        table_show(page, "Others", sections.others);
        table_show(page, "Standard libraries", sections.libraries);
        return;
    }

    row_list direct = sections.direct_gpu;
    LIST_EACH(const struct row, row, sections.direct)
        LIST_PUSH(page->arena, direct) = *row;
    paragraph_show(page, "Direct", direct, DIRECT_LIMIT);
    paragraph_show(page, "For the GPU", sections.gpu, GPU_LIMIT);
    table_show(page, machine_title, sections.machine);

    string_list rest = {0};
    if (sections.others.count)
        LIST_PUSH(page->arena, rest) = words_count(page->arena, sections.others.count, "other package");
    if (sections.libraries.count)
        LIST_PUSH(page->arena, rest) = arena_printf(page->arena, "%u standard librar%s", sections.libraries.count,
                                                    sections.libraries.count == 1 ? "y" : "ies");
    if (rest.count)
        page_line(page, STYLE_FAINT, "With %s.", text_join(page->arena, rest, ", ", " and "));
}
