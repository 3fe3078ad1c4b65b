#include "meter.h"
#include <string.h>

void meter_draw(struct meter *meter, double part, uint64_t bytes)
{
    static const char full[] = "==============================";
    const int width = sizeof full - 1;

    char line[sizeof meter->shown];
    if (part < 0)
        snprintf(line, sizeof line, "  %.1f MB", (double)bytes / 1e6);
    else
        snprintf(line, sizeof line, "  [%-*.*s] %3d%%  %.1f MB", width, (int)(part * width), full, (int)(part * 100),
                 (double)bytes / 1e6);

    if (!meter->terminal || strcmp(line, meter->shown) == 0)
        return;

    /* Spaces, not an escape sequence, so that a dumb terminal will do. */
    fprintf(meter->terminal, "\r%-*s", (int)strlen(meter->shown), line);
    fflush(meter->terminal);
    memcpy(meter->shown, line, sizeof line);
}

void meter_erase(struct meter *meter)
{
    if (*meter->shown)
        fprintf(meter->terminal, "\r%*s\r", (int)strlen(meter->shown), "");
    *meter->shown = '\0';
}
