/* A libFuzzer target: a zone's file is refused, or times survive being written in that zone and
 * read again. The file is one in memory, whose descriptor is the zone's name. */
#include "modules/time/timestamp.h"
#include "target.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void check_time(const CodeRtZone *zone, double ms) {
    CodeRtValue text = code_rt_format_time(ms, NULL, zone);
    char spare[8];
    assert(text != CODE_RT_FAILED);
    assert(code_rt_parse_time(code_rt_bytes(text, spare).data, NULL, zone) == code_rt_number(ms));
    code_rt_release(text);
    text = code_rt_format_time(ms, "%c %z %Z", zone);
    assert(text != CODE_RT_FAILED);
    check_text_take(text);
    is_refused(code_rt_parse_time("2030-03-31 02:30", NULL, zone));
}

static void try_input(const char *bytes, size_t size) {
    int file = memfd_create("zone", 0);
    assert(write(file, bytes, size) == (ssize_t)size);
    char name[16];
    snprintf(name, sizeof name, "%d", file);
    setenv("TZDIR", "/proc/self/fd", true);
    CodeRtZone *zones = NULL;
    const CodeRtZone *zone = code_rt_zone_borrow(&zones, name);
    if (!zone) is_refused(CODE_RT_FAILED);
    for (double ms = -4e12; zone && ms < 4e12; ms += 0.7e12) check_time(zone, ms);
    code_rt_zones_free(zones);
    close(file);
}
