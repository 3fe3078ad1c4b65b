/* Faults, and the records that go back to gpucompat. */
#include "gpucompat/base/process.h"
#include "worker.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Keeps a record inside one line of the reader's buffer. */
enum {
    LONGEST_VALUE = 700
};

bool worker_fail(struct worker *worker, enum fault fault, const char *format, ...)
{
    struct text why = {.arena = worker->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&why, format, arguments);
    va_end(arguments);

    worker->fault = fault;
    worker->why = why.data;
    return false;
}

bool worker_add_log(struct worker *worker, const char *log)
{
    if (*log)
        worker_fail(worker, worker->fault, "%s: %s", worker->why, log);
    return false;
}

bool worker_check(struct worker *worker, const struct status_row *statuses, const char *call, uint32_t status)
{
    if (status == 0)
        return true;

    while (statuses->name && statuses->code != status)
        statuses++;

    const char *code = arena_printf(worker->arena, status > UINT16_MAX ? "%#x" : "%u", status);
    if (!statuses->name)
        return worker_fail(worker, FAULT_OTHER, "%s returned error %s", call, code);
    return worker_fail(worker, statuses->fault, "%s returned %s (%s)", call, statuses->name, code);
}

struct text record_start(struct worker *worker, const char *kind)
{
    struct text record = {.arena = worker->arena};
    text_add(&record, kind);
    return record;
}

void record_text(struct text *record, const char *key, const char *value)
{
    if (!value || !*value)
        return;

    text_printf(record, "\t%s=", key);
    const size_t start = record->length;
    text_append(record, value, strnlen(value, LONGEST_VALUE));

    /* Tabs and line breaks would end the field or the record. */
    for (char *at = strpbrk(record->data + start, "\t\r\n"); at; at = strpbrk(at, "\t\r\n"))
        *at = ' ';
}

void record_number(struct text *record, const char *key, uint64_t value)
{
    text_printf(record, "\t%s=%" PRIu64, key, value);
}

void record_fault(struct text *record, const struct worker *worker)
{
    record_number(record, "fault", worker->fault);
    record_text(record, "text", worker->why);
}

void record_send(struct text *record)
{
    text_add(record, "\n");
    for (size_t sent = 0; sent < record->length;) {
        const ssize_t written = write(PROCESS_REPORT_FD, record->data + sent, record->length - sent);
        if (written < 0 && errno != EINTR)
            _exit(1);
        if (written > 0)
            sent += (size_t)written;
    }
}

void record_driver(struct worker *worker, const char *version, const char *api)
{
    struct text record = record_start(worker, "driver");
    record_text(&record, "version", version);
    record_text(&record, "api", api);
    record_send(&record);
}

const char *pci_address(struct worker *worker, uint32_t domain, uint32_t bus, uint32_t device, uint32_t function)
{
    return arena_printf(worker->arena, "%04x:%02x:%02x.%x", domain, bus, device, function);
}

const char *pci_unpack(struct worker *worker, uint64_t id)
{
    return pci_address(worker, (uint32_t)(id >> 32), id >> 8 & 0xff, id >> 3 & 0x1f, id & 7);
}

const char *pci_respell(struct worker *worker, const char *text)
{
    /* What follows each number of DOMAIN:BUS:DEVICE.FUNCTION; the terminating NUL counts as the fourth. */
    static const char separators[] = "::.";
    uint32_t parts[sizeof separators];

    for (size_t i = 0; i < sizeof separators; i++) {
        char *end = NULL;
        parts[i] = (uint32_t)strtoul(text, &end, 16);
        if (end == text || *end != separators[i])
            return NULL;
        text = end + 1;
    }
    return pci_address(worker, parts[0], parts[1], parts[2], parts[3]);
}
