/* Counting the statements that run, in a program built by `code test --coverage`. */
#include "private.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct SiteCount {
    const CodeRtSite *site;
    uint64_t count;
} SiteCount;

/* A hash table with open addressing, at most half full. It lasts until the process ends. */
static struct {
    SiteCount *slots;
    size_t size, capacity;
} site_counts;

static SiteCount *slot_for_site(SiteCount *slots, size_t capacity, const CodeRtSite *site) {
    size_t at = (size_t)((uint64_t)(uintptr_t)site * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    while (slots[at & (capacity - 1)].site && slots[at & (capacity - 1)].site != site) at++;
    return &slots[at & (capacity - 1)];
}

/* Each record is "COUNT LINE COLUMN FILE" and a NUL. They are appended, since a test may run itself
 * as a child. */
static void write_site_counts(void) {
    const char *path = getenv("CODE_COVERAGE");
    if (!path) return;
    FILE *file = fopen(path, "a");
    if (file) setvbuf(file, NULL, _IONBF, 0);
    for (size_t i = 0; file && i < site_counts.capacity; i++) {
        const CodeRtSite *site = site_counts.slots[i].site;
        if (site)
            fprintf(file, "%" PRIu64 " %u %u %s%c", site_counts.slots[i].count, site->line,
                    site->column, site->file, '\0');
    }
    if (!file || (ferror(file) | fclose(file)))
        fprintf(stderr, "warning: cannot write the counts for coverage to '%s'\n", path);
}

static CODE_RT_COLD void grow_site_counts(void) {
    if (!site_counts.slots) atexit(write_site_counts);
    size_t capacity = larger_size(2 * site_counts.capacity, 256);
    SiteCount *slots = code_rt_calloc(capacity, sizeof *slots);
    for (size_t i = 0; i < site_counts.capacity; i++)
        if (site_counts.slots[i].site)
            *slot_for_site(slots, capacity, site_counts.slots[i].site) = site_counts.slots[i];
    free(site_counts.slots);
    site_counts.slots = slots;
    site_counts.capacity = capacity;
}

void code_rt_reached(const CodeRtSite *site) {
    if (2 * site_counts.size >= site_counts.capacity) grow_site_counts();
    SiteCount *slot = slot_for_site(site_counts.slots, site_counts.capacity, site);
    site_counts.size += !slot->site;
    *slot = (SiteCount){site, slot->count + 1};
}
