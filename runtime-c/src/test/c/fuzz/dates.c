/* A libFuzzer target: a text, and on a second line perhaps its pattern, is refused or gives a time
 * that survives being written and read again. */
#include "modules/time/timestamp.h"
#include "target.h"

static void check_round_trip(CodeRtValue ms, const CodeRtZone *zone) {
    CodeRtValue text = code_rt_format_time(code_rt_as_number(ms), NULL, zone);
    if (is_refused(text)) return; /* An offset may lead out of the years 0 to 9999. */
    char spare[8];
    assert(code_rt_parse_time(code_rt_bytes(text, spare).data, NULL, zone) == ms);
    code_rt_release(text);
}

static void try_input(const char *bytes, size_t size) {
    static CodeRtZone *zones;
    const CodeRtZone *zone = code_rt_zone_borrow(&zones, size % 2 ? "UTC" : "Australia/Lord_Howe");
    assert(zone);
    char *text = strndup(bytes, size), *pattern = strchr(text, '\n');
    if (pattern) *pattern++ = '\0';
    CodeRtValue ms = code_rt_parse_time(text, pattern, zone);
    if (!is_refused(ms)) check_round_trip(ms, zone);
    CodeRtValue written = code_rt_format_time(1e9 * (double)size, pattern, zone);
    if (!is_refused(written)) check_text_take(written);
    free(text);
}
