/* Reading a time from text. No part of the text is ignored: each is used, or checked against the
 * rest. */
#include "timestamp.h"

#include "../support/ascii.h"
#include "calendar.h"
#include "pattern.h"

/* What a text may say. Those before OFFSET can be told from the others, and are checked. */
typedef enum Part {
    YEAR,
    CENTURY,
    SHORT_YEAR,
    MONTH,
    DAY,
    DAY_OF_YEAR,
    WEEKDAY,
    HOUR,
    SHORT_HOUR,
    IS_PM,
    MINUTE,
    SECOND,
    OFFSET,
    MOMENT,
    PARTS
} Part;

static const char *const PART_NAMES[PARTS] = {"year",   "year",    "year",   "month", "day",
                                              "day",    "weekday", "hour",   "hour",  "hour",
                                              "minute", "second",  "offset", "time"};

typedef struct Reading {
    const char *rest;
    int64_t parts[PARTS];
    bool has[PARTS], has_short_year;
    int ms;
    /* The name of a part that the text gives in two ways, or NULL. */
    const char *contradiction;
} Reading;

static bool note(Reading *r, Part part, int64_t value) {
    if (r->has[part] && r->parts[part] != value && !r->contradiction)
        r->contradiction = PART_NAMES[part];
    r->has[part] = true;
    r->parts[part] = value;
    return true;
}

static int64_t part_or(const Reading *r, Part part, int64_t otherwise) {
    return r->has[part] ? r->parts[part] : otherwise;
}

/* Reads one of the characters of `before`, unless that is empty, and then `count` digits. */
static bool read_digits(const char **p, const char *before, int count, int *n) {
    const char *from = *p;
    if (*before && (!*from || !strchr(before, *from++))) return false;
    for (*n = 0; count-- > 0; from++) {
        if (*from < '0' || *from > '9') return false;
        *n = *n * 10 + (*from - '0');
    }
    *p = from;
    return true;
}

static bool read_fixed(Reading *r, const char *before, int count, Part part) {
    int n;
    return read_digits(&r->rest, before, count, &n) && note(r, part, n);
}

/* "Z" | sign hours ":" minutes, where a pattern also does without the colon or the minutes */
static bool read_offset(Reading *r, bool is_strict) {
    int sign = *r->rest == '-' ? -1 : 1, hours, minutes = 0;
    if (read_digits(&r->rest, "Zz", 0, &hours)) return note(r, OFFSET, 0);
    if (!read_digits(&r->rest, "+-", 2, &hours)) return false;
    if (!read_digits(&r->rest, ":", 2, &minutes)) {
        if (is_strict) return false;
        if (!read_digits(&r->rest, "", 2, &minutes)) minutes = 0;
    }
    return hours < 24 && minutes < 60 && note(r, OFFSET, sign * (hours * 60 + minutes) * 60);
}

/* date ["T" hours ":" minutes [":" seconds ["." digits]] [offset]] */
static bool read_rfc_3339(Reading *r) {
    if (!read_fixed(r, "", 4, YEAR) || !read_fixed(r, "-", 2, MONTH) || !read_fixed(r, "-", 2, DAY))
        return false;
    if (!*r->rest) return true;
    if (!read_fixed(r, "Tt ", 2, HOUR) || !read_fixed(r, ":", 2, MINUTE)) return false;
    int digit;
    if (read_fixed(r, ":", 2, SECOND))
        for (int worth = 100; read_digits(&r->rest, worth == 100 ? "." : "", 1, &digit);
             worth /= 10)
            r->ms += worth * digit;
    return !*r->rest || read_offset(r, true);
}

static bool skip_blanks(Reading *r) {
    while (code_rt_is_blank(*r->rest)) r->rest++;
    return true;
}

/* Reads no more digits than `most` has, and none that must exceed it, so "930" fits "%H%M". */
static bool read_number(Reading *r, int64_t least, int64_t most, int64_t *n) {
    const char *start = r->rest;
    int digit;
    *n = 0;
    for (int64_t room = most; room && *n * 10 <= most && read_digits(&r->rest, "", 1, &digit);
         room /= 10)
        *n = *n * 10 + digit;
    return r->rest > start && *n >= least && *n <= most;
}

static bool read_part(Reading *r, int least, int most, Part part) {
    int64_t n;
    return skip_blanks(r) && read_number(r, least, most, &n) && note(r, part, n);
}

/* Reads one of `names`, or its first three letters, in either case. */
static bool read_name(Reading *r, const char *const *names, int first, Part part) {
    for (int n = 0; names[n]; n++) {
        const char *name = names[n];
        size_t same = 0;
        while (name[same] && code_rt_lower(name[same]) == code_rt_lower(r->rest[same])) same++;
        if (name[same] && same < 3) continue;
        r->rest += name[same] ? 3 : same;
        return note(r, part, first + n);
    }
    return false;
}

static bool read_year(Reading *r) {
    skip_blanks(r);
    const char *start = r->rest;
    if (!read_part(r, 0, 9999, YEAR)) return false;
    r->has_short_year |= r->parts[YEAR] < 100 && r->rest - start < 4;
    return true;
}

static bool read_moment(Reading *r) {
    skip_blanks(r);
    bool is_negative = *r->rest == '-';
    r->rest += is_negative;
    int64_t n;
    return read_number(r, 0, INT64_MAX / 100, &n) && note(r, MOMENT, is_negative ? -n : n);
}

static bool read_by(Reading *r, const char *pattern);

static bool read_conversion(Reading *r, char letter) {
    const char *expansion = code_rt_conversion_expansion(letter);
    if (expansion) return read_by(r, expansion);
    int64_t n;
    switch (letter) {
    case 'Y':
        return read_year(r);
    case 'C':
        return read_part(r, 0, 99, CENTURY);
    case 'y':
        return read_part(r, 0, 99, SHORT_YEAR);
    case 'm':
        return read_part(r, 1, 12, MONTH);
    case 'b':
    case 'B':
    case 'h':
        return read_name(r, code_rt_month_names, 1, MONTH);
    case 'd':
    case 'e':
        return read_part(r, 1, 31, DAY);
    case 'j':
        return read_part(r, 1, 366, DAY_OF_YEAR);
    case 'a':
    case 'A':
        return read_name(r, code_rt_day_names, 0, WEEKDAY);
    case 'w':
        return read_part(r, 0, 6, WEEKDAY);
    case 'u':
        return skip_blanks(r) && read_number(r, 1, 7, &n) && note(r, WEEKDAY, n % 7);
    case 'H':
    case 'k':
        return read_part(r, 0, 23, HOUR);
    case 'I':
    case 'l':
        return read_part(r, 1, 12, SHORT_HOUR);
    case 'p':
    case 'P':
        return read_name(r, code_rt_half_day_names, 0, IS_PM);
    case 'M':
        return read_part(r, 0, 59, MINUTE);
    case 'S':
        return read_part(r, 0, 60, SECOND);
    case 'z':
        return skip_blanks(r) && read_offset(r, false);
    case 's':
        return read_moment(r);
    case 'n':
    case 't':
        return skip_blanks(r);
    default:
        return *r->rest++ == '%';
    }
}

/* A blank in the pattern stands for any amount of white space. */
static bool read_by(Reading *r, const char *pattern) {
    for (const char *p = pattern; *p; p++) {
        bool fits = *p == '%' ? read_conversion(r, *(p = code_rt_conversion_at(p).letter))
                    : code_rt_is_blank(*p) ? skip_blanks(r)
                                           : *r->rest++ == *p;
        if (!fits) return false;
    }
    return true;
}

/* With these conversions a part of the text would be ignored, or guessed at. */
static const char *why_unreadable(const char *letters) {
    if (strchr(letters, 'Z'))
        return "%Z cannot be read, since zones share abbreviations; use %z or 'zone'";
    if (strpbrk(letters, "GgUVW")) return "weeks (%G, %g, %U, %V and %W) cannot be read";
    bool has_half_day = strpbrk(letters, "pP"), has_short_hour = strpbrk(letters, "Il");
    if (has_half_day && !has_short_hour)
        return "%p cannot be read without %I, the hour from 1 to 12";
    if (has_short_hour && !has_half_day)
        return "%I cannot be read without %p; %H is the hour from 0 to 23";
    bool has_month = strpbrk(letters, "bBhm"), has_day = strpbrk(letters, "de");
    bool has_day_of_year = strchr(letters, 'j');
    if (has_day_of_year && (has_month || has_day))
        return "%j cannot be read together with a month or a day of the month";
    bool has_date = strpbrk(letters, "yY") && (has_day_of_year || (has_month && has_day));
    if (strpbrk(letters, "aAuw") && !has_date && !strchr(letters, 's'))
        return "a weekday cannot be read without a year, a month and a day";
    return NULL;
}

/* A short year alone is in 1969 to 2068, as POSIX has it. */
static int64_t year_of(const Reading *r) {
    if (!r->has[CENTURY] && !r->has[SHORT_YEAR]) return part_or(r, YEAR, 1970);
    int64_t year = part_or(r, SHORT_YEAR, 0);
    return part_or(r, YEAR, 100 * part_or(r, CENTURY, year < 69 ? 20 : 19) + year);
}

/* What the clocks show, in seconds, with a leap second as the one before it. Returns false if there
 * is no such date or time. */
static bool local_time_of(const Reading *r, const CodeRtZone *zone, int64_t *local) {
    if (r->has[MOMENT]) {
        int64_t moment = r->parts[MOMENT];
        if (moment < CODE_RT_FIRST_MOMENT || moment >= CODE_RT_END_MOMENT) return false;
        *local = moment + part_or(r, OFFSET, code_rt_offset_at(zone, moment).seconds);
        return true;
    }
    CodeRtDate date = {year_of(r), part_or(r, MONTH, 1),
                       part_or(r, DAY_OF_YEAR, part_or(r, DAY, 1))};
    int64_t days = code_rt_day_number(date);
    int64_t hour = part_or(r, HOUR, part_or(r, SHORT_HOUR, 0) % 12 + 12 * part_or(r, IS_PM, 0));
    int64_t minute = part_or(r, MINUTE, 0), second = part_or(r, SECOND, 0);
    *local = days * CODE_RT_SECONDS_IN_DAY + (hour * 60 + minute) * 60 + second - (second == 60);
    CodeRtDate real = code_rt_date_of(days);
    return real.year == date.year && hour < 24 && minute < 60 && second <= 60 &&
           (r->has[DAY_OF_YEAR] || (real.month == date.month && real.day == date.day));
}

/* Notes every part of the local time, which shows up any that the text gave otherwise. */
static void note_all(Reading *r, int64_t local) {
    CodeRtLocalTime time = code_rt_local_time(local);
    const int parts[OFFSET] = {[YEAR] = time.year,
                               [CENTURY] = time.year / 100,
                               [SHORT_YEAR] = time.year % 100,
                               [MONTH] = time.month,
                               [DAY] = time.day,
                               [DAY_OF_YEAR] = time.day_of_year,
                               [WEEKDAY] = time.weekday,
                               [HOUR] = time.hour,
                               [SHORT_HOUR] = code_rt_short_hour(time.hour),
                               [IS_PM] = time.hour >= 12,
                               [MINUTE] = time.minute,
                               [SECOND] = time.second + (part_or(r, SECOND, 0) == 60)};
    for (Part part = 0; part < OFFSET; part++) note(r, part, parts[part]);
}

CodeRtValue code_rt_parse_time(const char *text, const char *pattern, const CodeRtZone *zone) {
    CodeRtLetters used = {0};
    if (!code_rt_check_conversions(pattern, &used)) return CODE_RT_FAILED;
    const char *reason = pattern ? why_unreadable(used.text) : NULL;
    if (reason) return code_rt_fail("%s", reason);
    Reading r = {.rest = text};
    if (pattern && (!read_by(&r, pattern) || *r.rest))
        return code_rt_fail("\"%.100s\" does not fit the pattern \"%.100s\"", text, pattern);
    if (!pattern && (!read_rfc_3339(&r) || *r.rest))
        return code_rt_fail("\"%.100s\" is not a time such as \"2024-02-29T13:45:00Z\"", text);
    if (r.has_short_year)
        return code_rt_fail("the year of \"%.100s\" needs four digits; %%y reads two", text);

    int64_t local;
    if (!local_time_of(&r, zone, &local))
        return code_rt_fail("there is no such date or time as \"%.100s\"", text);
    if (pattern) note_all(&r, local);
    if (r.contradiction)
        return code_rt_fail("\"%.100s\" contradicts itself about the %s", text, r.contradiction);
    int64_t moment = part_or(&r, MOMENT, local - part_or(&r, OFFSET, 0));
    if (!r.has[MOMENT] && !r.has[OFFSET] && !code_rt_moment_of(zone, local, &moment))
        return code_rt_fail("the zone's clocks skip \"%.100s\"", text);
    return code_rt_number((double)((moment + (part_or(&r, SECOND, 0) == 60)) * 1000 + r.ms));
}
