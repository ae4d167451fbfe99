/* Searching with PCRE2. Its own match limit starts afresh at each position and does not count a
 * run of one repeated item, so it would let a search take hours; a callout before every item of
 * the pattern counts all the work instead. */
#define _GNU_SOURCE
#include "search.h"

#include "../support/ascii.h"

#include <stdlib.h>

enum {
    BASE_STEPS = 100000000,
    STEPS_PER_BYTE = 1000,
    BYTES_PER_STEP = 8, /* when one item passes over many */
    BACKTRACKING_KIB = 1 << 20,
    /* Machine code repays its making for a text this long, or for a pattern used again. */
    MACHINE_CODE_BYTES = 4096,
    KEPT_PATTERNS = 32
};

/* A pure particle has no instance to keep these in; and they change no answer. */
static struct {
    struct Kept {
        CodeRtBuffer pattern;
        pcre2_code *code;
        CodeRtRunMark *marks;
    } patterns[KEPT_PATTERNS];
    unsigned made;
} kept;

static void forget_pattern(struct Kept *entry) {
    code_rt_buffer_discard(&entry->pattern);
    pcre2_code_free(entry->code);
    free(entry->marks);
    *entry = (struct Kept){0};
}

/* If no pattern was compiled, the library may never have been loaded. */
__attribute__((destructor)) static void forget_patterns(void) {
    for (size_t i = 0; i < KEPT_PATTERNS; i++)
        if (kept.patterns[i].code) forget_pattern(&kept.patterns[i]);
}

/* PCRE2 10.42 may take the byte that a match must start with from a lookahead, and then require
 * that same byte once more, so that `(?=a)b?a` misses a last "a". */
static bool may_skip_matches(const pcre2_code *code, CodeRtBytes pattern) {
    uint32_t first, last;
    pcre2_pattern_info(code, PCRE2_INFO_FIRSTCODEUNIT, &first);
    pcre2_pattern_info(code, PCRE2_INFO_LASTCODEUNIT, &last);
    return first && code_rt_lower((char)first) == code_rt_lower((char)last) &&
           memmem(pattern.data, pattern.size, "(?=", 3);
}

static pcre2_code *compile(CodeRtBytes pattern, uint32_t more_options) {
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    if (!context) code_rt_out_of_memory();
    pcre2_set_newline(context, PCRE2_NEWLINE_LF);
    /* \C could split a character. */
    uint32_t options = PCRE2_UTF | PCRE2_UCP | PCRE2_DOLLAR_ENDONLY | PCRE2_NEVER_BACKSLASH_C |
                       PCRE2_AUTO_CALLOUT | more_options;
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern.data, pattern.size, options, &error, &offset, context);
    pcre2_compile_context_free(context);
    if (code) return code;
    PCRE2_UCHAR reason[256];
    pcre2_get_error_message(error, reason, sizeof reason);
    code_rt_fail("bad pattern at position %zu: %s",
                 code_rt_utf8_length(pattern.data, offset < pattern.size ? offset : pattern.size),
                 (const char *)reason);
    return NULL;
}

/* Making machine code does nothing the second time, and where it fails PCRE2 interprets. */
static const struct Kept *prepare(CodeRtBytes pattern, size_t text_size) {
    for (size_t i = 0; i < KEPT_PATTERNS; i++) {
        struct Kept *entry = &kept.patterns[i];
        if (entry->code && entry->pattern.size == pattern.size &&
            memcmp(entry->pattern.data, pattern.data, pattern.size) == 0) {
            pcre2_jit_compile(entry->code, PCRE2_JIT_COMPLETE);
            return entry;
        }
    }
    pcre2_code *code = compile(pattern, 0);
    if (code && may_skip_matches(code, pattern)) {
        pcre2_code_free(code);
        code = compile(pattern, PCRE2_NO_START_OPTIMIZE);
    }
    if (!code) return NULL;
    struct Kept *oldest = &kept.patterns[kept.made++ % KEPT_PATTERNS];
    forget_pattern(oldest);
    code_rt_buffer_append(&oldest->pattern, pattern.data, pattern.size);
    if (text_size >= MACHINE_CODE_BYTES) pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    oldest->code = code;
    oldest->marks = code_rt_mark_runs(code, pattern);
    return oldest;
}

static int count_step(pcre2_callout_block *step, void *data) {
    CodeRtSearch *search = data;
    int64_t distance = llabs((int64_t)step->current_position - (int64_t)search->position);
    search->position = step->current_position;
    search->steps_left -= 1 + distance / BYTES_PER_STEP;
    if (search->steps_left < 0) return PCRE2_ERROR_CALLOUT;
    return code_rt_is_futile(&search->runs, search->marks[step->pattern_position],
                             search->position);
}

bool code_rt_search_open(CodeRtSearch *search, CodeRtBytes text, CodeRtBytes pattern) {
    const struct Kept *prepared = prepare(pattern, text.size);
    if (!prepared) return false;
    pcre2_code *code = prepared->code;
    *search = (CodeRtSearch){.text = text,
                             .code = code,
                             .marks = prepared->marks,
                             .data = pcre2_match_data_create_from_pattern(code, NULL),
                             .context = pcre2_match_context_create(NULL),
                             .steps_left = BASE_STEPS + STEPS_PER_BYTE * (int64_t)text.size};
    if (!search->data || !search->context) code_rt_out_of_memory();
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &search->groups);
    pcre2_set_callout(search->context, count_step, search);
    pcre2_set_match_limit(search->context, UINT32_MAX);
    pcre2_set_heap_limit(search->context, BACKTRACKING_KIB);
    return true;
}

/* Machine code has a small stack to backtrack on; the interpreter uses the heap. */
static int match_from(CodeRtSearch *search, size_t offset) {
    for (uint32_t options = PCRE2_NO_UTF_CHECK;; options |= PCRE2_NO_JIT) {
        search->runs = (CodeRtRuns){0};
        int result = pcre2_match(search->code, (PCRE2_SPTR)search->text.data, search->text.size,
                                 offset, options, search->data, search->context);
        if (result != PCRE2_ERROR_JIT_STACKLIMIT) return result;
    }
}

bool code_rt_search_next(CodeRtSearch *search) {
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(search->data);
    const char *text = search->text.data;
    for (size_t offset = search->end;;) {
        int result = match_from(search, offset);
        if (result < 0) {
            search->error = result == PCRE2_ERROR_NOMATCH ? 0 : result;
            return false;
        }
        if (!search->matched || bounds[1] > search->end) break;
        /* An empty match where the last one ended does not count. */
        if (offset == search->text.size) return false;
        offset += code_rt_utf8_offset(text + offset, search->text.size - offset, 1);
    }
    /* Before PCRE2 10.38, \K in a lookaround could put the start anywhere. */
    if (bounds[0] > bounds[1] || bounds[0] < search->end) {
        search->error = PCRE2_ERROR_BADSUBSPATTERN;
        return false;
    }
    search->matched = true;
    search->start = bounds[0];
    search->end = bounds[1];
    return true;
}

CodeRtBytes code_rt_search_group(const CodeRtSearch *search, size_t group) {
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(search->data);
    if (group > search->groups || bounds[2 * group] == PCRE2_UNSET) return (CodeRtBytes){NULL, 0};
    return (CodeRtBytes){search->text.data + bounds[2 * group],
                         bounds[2 * group + 1] - bounds[2 * group]};
}

/* An entry of the name table is a group's number, high byte first, and then its name. */
static size_t group_of(PCRE2_SPTR entry) {
    return (size_t)(entry[0] << 8 | entry[1]);
}

const char *code_rt_search_name(const CodeRtSearch *search, size_t group) {
    uint32_t count, entry_size;
    PCRE2_SPTR entry;
    pcre2_pattern_info(search->code, PCRE2_INFO_NAMECOUNT, &count);
    if (!count) return NULL;
    pcre2_pattern_info(search->code, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
    pcre2_pattern_info(search->code, PCRE2_INFO_NAMETABLE, &entry);
    for (; count--; entry += entry_size)
        if (group_of(entry) == group) return (const char *)entry + 2;
    return NULL;
}

size_t code_rt_search_number(const CodeRtSearch *search, CodeRtBytes name) {
    char terminated[256]; /* more than the longest name */
    PCRE2_SPTR entry, last;
    if (name.size >= sizeof terminated || memchr(name.data, '\0', name.size)) return SIZE_MAX;
    memcpy(terminated, name.data, name.size);
    terminated[name.size] = '\0';
    int entry_size =
        pcre2_substring_nametable_scan(search->code, (PCRE2_SPTR)terminated, &entry, &last);
    if (entry_size < 0) return SIZE_MAX;
    while (entry < last && !code_rt_search_group(search, group_of(entry)).data) entry += entry_size;
    return group_of(entry);
}

bool code_rt_search_close(CodeRtSearch *search) {
    pcre2_match_data_free(search->data);
    pcre2_match_context_free(search->context);
    if (!search->error) return true;
    PCRE2_UCHAR reason[256] = "it passed the work limit";
    if (search->error != PCRE2_ERROR_CALLOUT)
        pcre2_get_error_message(search->error, reason, sizeof reason);
    code_rt_fail("the search was given up: %s", (const char *)reason);
    return false;
}
