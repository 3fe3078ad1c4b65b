/* words.h - the sentences of a report, the same in every format. */
#ifndef GPUCOMPAT_REPORT_WORDS_H
#define GPUCOMPAT_REPORT_WORDS_H
#include "gpucompat/report/report.h"

/* "1 warning", "2 warnings". */
const char *words_count(struct arena *arena, uint32_t count, const char *noun);
/* "Project.toml:4". */
const char *words_place(struct arena *arena, struct place place);
/* Its UUID or the like; NULL if it has none. */
const char *words_identifier(struct arena *arena, const struct package *package);
/* Is the release unavailable because it is a prerelease, rather than yanked? */
bool release_is_unasked_prerelease(const struct package *package, uint32_t release);
/* "CUDA [052768ef]". */
const char *words_package(struct arena *arena, const struct package *package);
/* "CUDA 5.5.2". */
const char *words_release(struct arena *arena, const struct package *package, uint32_t release);
/* "[1.0.0 - 1.3.3, 3.1.0] or uninstalled", as Pkg writes a set. Yanked releases count only if `with_yanked`. */
const char *words_states(struct arena *arena, const struct package *package, const set_word *states, bool with_yanked);
/* `CUDA 5.5.2 needs LLVM "9.1"`, or `Project.toml:4 requires CUDA "5"`. */
const char *words_link(struct arena *arena, const struct problem *problem, struct link link);
/* The same, with these words for the fact's place; NULL if it has none. */
const char *words_link_at(struct arena *arena, const struct problem *problem, struct link link, const char *place);
/* "gpu-07 has rocm 6.0.0 (gpu-07.yaml:9)", for a package of a machine. */
const char *words_part(struct arena *arena, const struct package *package);
/* Why a package's version is fixed: words_part(), or "this is Julia 1.10.4". NULL if it is not fixed. */
const char *words_fixed(struct arena *arena, const struct package *package);

/* "Pkg.update() in Julia". NULL for an ecosystem that has no such command. */
const char *words_update(struct arena *arena, const struct package_traits *traits);

/* The two halves of a report's answer: "Passed with 1 warning" or "Failed", and what was judged or what is wrong. */
const char *words_verdict_label(struct arena *arena, const struct report *report);
const char *words_verdict_reason(struct arena *arena, const struct report *report);
/* Both, and what was not judged: one line for the whole report. */
const char *words_verdict(struct arena *arena, const struct report *report);
/* "cudnn, nccl and 2 more". */
const char *words_omissions(struct arena *arena, omission_list omissions);
/* The gist of a cause, in one sentence. */
const char *words_cause_brief(struct arena *arena, const struct conflict *conflict);
/* The culprit, and then the bounds that collide, in short sentences. */
const char *words_cause(struct arena *arena, const struct conflict *conflict);
const char *words_fix(struct arena *arena, const struct fix *fix);
/* The versions that a fix leads to, and what is wrong with them. */
const char *words_outcome(struct arena *arena, const struct fix *fix);
const char *words_dead_end(struct arena *arena, const struct change *change);
const char *words_held_back(struct arena *arena, const struct problem *problem, const struct held_back *held);
/* The same, without the middle of a long chain. */
const char *words_held_back_brief(struct arena *arena, const struct problem *problem, const struct held_back *held);
const char *words_difference(struct arena *arena, const struct difference *difference);
const char *words_level(enum finding_level level);
#endif
