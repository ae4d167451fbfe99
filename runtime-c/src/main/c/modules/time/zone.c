/* A zone's file, in the TZif format of RFC 8536: past changes of offset, then a rule for the rest.
 */
#define _GNU_SOURCE
#include "zone.h"

#include "../support/ascii.h"
#include "../support/files.h"
#include "calendar.h"

#include <stdlib.h>

enum { HEADER_SIZE = 44, TYPE_SIZE = 6 };

struct CodeRtZone {
    CodeRtZone *next;
    CodeRtBuffer file;
    /* These point into the file. */
    const uint8_t *moments, *type_indices, *types;
    const char *abbreviations;
    size_t changes;
    bool has_rule;
    CodeRtZoneRule rule;
    char name[];
};

typedef struct Counts {
    uint64_t flags, leaps, changes, types, characters;
} Counts;

static uint32_t word_at(const uint8_t *p) {
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

static int64_t moment_of_change(const CodeRtZone *zone, size_t i) {
    const uint8_t *p = zone->moments + 8 * i;
    return (int64_t)((uint64_t)word_at(p) << 32 | word_at(p + 4));
}

/* Steps *at over a header and its block, and says whether the file holds them. */
static bool skip_block(const CodeRtBuffer *file, size_t *at, unsigned moment_size, Counts *counts) {
    if (file->size - *at < HEADER_SIZE || memcmp(file->data + *at, "TZif", 4) != 0) return false;
    const uint8_t *p = (const uint8_t *)file->data + *at + 20;
    *counts = (Counts){(uint64_t)word_at(p) + word_at(p + 4), word_at(p + 8), word_at(p + 12),
                       word_at(p + 16), word_at(p + 20)};
    uint64_t size = HEADER_SIZE + counts->changes * (moment_size + 1) + counts->types * TYPE_SIZE +
                    counts->characters + counts->leaps * (moment_size + 4) + counts->flags;
    if (size > file->size - *at) return false;
    *at += (size_t)size;
    return true;
}

/* The first block is for old readers. A zone that counts leap seconds has another kind of time. */
static bool read_tzif(CodeRtZone *zone) {
    const char *file = code_rt_buffer_c(&zone->file);
    size_t at = 0;
    Counts counts;
    if (!skip_block(&zone->file, &at, 4, &counts)) return false;
    size_t start = at + HEADER_SIZE;
    if (!skip_block(&zone->file, &at, 8, &counts) || counts.types == 0 || counts.leaps > 0)
        return false;
    zone->changes = (size_t)counts.changes;
    zone->moments = (const uint8_t *)file + start;
    zone->type_indices = zone->moments + 8 * zone->changes;
    zone->types = zone->type_indices + zone->changes;
    zone->abbreviations = (const char *)zone->types + counts.types * TYPE_SIZE;
    for (size_t i = 0; i < zone->changes; i++)
        if (zone->type_indices[i] >= counts.types) return false;
    for (size_t i = 0; i < counts.types; i++)
        if (zone->types[i * TYPE_SIZE + 5] >= counts.characters ||
            !code_rt_is_offset((int32_t)word_at(zone->types + i * TYPE_SIZE)))
            return false;
    if (file[at] != '\n') return false;
    zone->has_rule = file[at + 1] != '\n';
    return !zone->has_rule || code_rt_read_zone_rule(&zone->rule, file + at + 1, '\n');
}

/* With no `.` in it, a name cannot lead out of the zones' directory. */
static bool is_zone_name(const char *name) {
    for (const char *p = name; *p; p++)
        if (!code_rt_is_word_byte(*p, p > name && p[-1] != '/' ? "_+-/" : "")) return false;
    return true;
}

static bool read_zone(CodeRtZone *zone) {
    if (strcmp(zone->name, "UTC") == 0)
        return zone->has_rule = code_rt_read_zone_rule(&zone->rule, "UTC0", '\0');
    if (!is_zone_name(zone->name)) return false;
    const char *directory = getenv("TZDIR");
    CodeRtBuffer path = {0};
    code_rt_buffer_printf(&path, "%s/%s",
                          directory && *directory ? directory : "/usr/share/zoneinfo", zone->name);
    bool found = code_rt_read_file(code_rt_buffer_c(&path), &zone->file) && read_tzif(zone);
    code_rt_buffer_discard(&path);
    return found;
}

const CodeRtZone *code_rt_zone_borrow(CodeRtZone **zones, const char *name) {
    for (const CodeRtZone *zone = *zones; zone; zone = zone->next)
        if (strcmp(zone->name, name) == 0) return zone;
    CodeRtZone *zone = code_rt_calloc(1, sizeof *zone + strlen(name) + 1);
    strcpy(zone->name, name);
    if (!read_zone(zone)) {
        code_rt_zones_free(zone);
        code_rt_fail("this system has no time zone \"%.100s\"; zones such as \"Europe/Paris\" come "
                     "from the package tzdata",
                     name);
        return NULL;
    }
    zone->next = *zones;
    return *zones = zone;
}

void code_rt_zones_free(CodeRtZone *zones) {
    for (CodeRtZone *next; zones; zones = next) {
        next = zones->next;
        code_rt_buffer_discard(&zones->file);
        free(zones);
    }
}

CodeRtOffset code_rt_offset_at(const CodeRtZone *zone, int64_t moment) {
    size_t passed = 0;
    for (size_t end = zone->changes; passed < end;) {
        size_t middle = passed + (end - passed) / 2;
        if (moment_of_change(zone, middle) <= moment) {
            passed = middle + 1;
        } else {
            end = middle;
        }
    }
    if (passed == zone->changes && zone->has_rule) return code_rt_offset_by(&zone->rule, moment);
    const uint8_t *type = zone->types + TYPE_SIZE * (passed ? zone->type_indices[passed - 1] : 0);
    return (CodeRtOffset){(int32_t)word_at(type), zone->abbreviations + type[5]};
}

/* The right offset is one of those that are in force within a day. */
bool code_rt_moment_of(const CodeRtZone *zone, int64_t local, int64_t *moment) {
    for (int day = -1; day <= 1; day++) {
        int32_t offset = code_rt_offset_at(zone, local + day * CODE_RT_SECONDS_IN_DAY).seconds;
        *moment = local - offset;
        if (code_rt_offset_at(zone, *moment).seconds == offset) return true;
    }
    return false;
}
