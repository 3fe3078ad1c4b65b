/* machine_report.h - machines, diagnoses and smoke results as text and as JSON. */
#ifndef GPUCOMPAT_REPORT_MACHINE_REPORT_H
#define GPUCOMPAT_REPORT_MACHINE_REPORT_H
#include "gpucompat/gpu/smoke.h"
#include "gpucompat/report/json.h"
#include "gpucompat/report/page.h"

/* One line, "Machine: ..."; for more than three machines, their number. Nothing for none. */
void machines_show(struct page *page, machine_list machines);
/* Appends to the report's "machines". */
void machines_json(cJSON *root, machine_list machines);

/* Each diagnosis with its remedy. */
void diagnoses_show(struct page *page, diagnosis_list diagnoses);
/* Appends to the report's "findings". */
void diagnoses_json(cJSON *root, diagnosis_list diagnoses);

/* A line for each device, then one for each kernel that did not pass (with `every_kernel`, for all). Leaves out the
 * diagnoses. */
void smoke_show(struct page *page, const struct smoke_report *report, bool every_kernel);
/* Appends to the report's "smoke". */
void smoke_json(cJSON *root, const struct smoke_report *report);

/* Everything that is known of a probed machine, for a bug report. */
void probe_show(struct page *page, const struct machine *machine);
#endif
