/* Writing by a pattern is left to the C library, in the C locale whatever a host has chosen.
 * Reading is not: each library's strptime knows other conversions, and drops some that it reads. */
#define _GNU_SOURCE
#include "timestamp.h"

#include "../support/ascii.h"
#include "calendar.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

/* The years 0 to 9999, in seconds. */
#define FIRST_MOMENT INT64_C(-62167219200)
#define END_MOMENT INT64_C(253402300800)

/* The letter of the conversion at a `%`, or the NUL. */
static const char *conversion_at(const char *percent) {
    return percent + 1 + strspn(percent + 1, "_-^#0123456789EO");
}

/* The letter of the first conversion in `pattern`, or NULL. */
static const char *next_conversion(const char *pattern) {
    const char *percent = pattern ? strchr(pattern, '%') : NULL;
    return percent ? conversion_at(percent) : NULL;
}

/* Fails unless every conversion is known. The C library would copy such a one to the text. */
static bool check_conversions(const char *pattern) {
    for (const char *p = next_conversion(pattern); p; p = next_conversion(p + 1)) {
        if (*p && strchr("%aAbBcCdDeFgGhHIjklmMnpPrRsStTuUVwWxXyYzZ", *p)) continue;
        if (*p > ' ' && *p <= '~')
            code_rt_fail("'pattern' has the unknown conversion %%%c", *p);
        else
            code_rt_fail(
                "'pattern' ends within a conversion, or has a stray %%; write %%%% for one");
        return false;
    }
    return true;
}

static struct tm broken_down(int64_t moment, int32_t offset) {
    int64_t days = code_rt_divide_down(moment + offset, CODE_RT_SECONDS_IN_DAY);
    int second = (int)(moment + offset - days * CODE_RT_SECONDS_IN_DAY);
    CodeRtDate date = code_rt_date_of(days);
    return (struct tm){.tm_year = (int)date.year - 1900,
                       .tm_mon = (int)date.month - 1,
                       .tm_mday = (int)date.day,
                       .tm_wday = (int)code_rt_weekday(days),
                       .tm_yday = (int)(days - code_rt_day_number((CodeRtDate){date.year, 1, 1})),
                       .tm_hour = second / 3600,
                       .tm_min = second / 60 % 60,
                       .tm_sec = second % 60,
                       .tm_gmtoff = offset};
}

static char *write_digits(char *to, char before, int n, int count) {
    if (before) *to++ = before;
    for (int i = count; i-- > 0; n /= 10) to[i] = (char)('0' + n % 10);
    return to + count;
}

/* The form has no room for the seconds of an old offset, so the clock is read without them. */
static CodeRtValue format_rfc_3339(int64_t moment, int ms, int32_t offset) {
    int minutes = offset / 60;
    struct tm time = broken_down(moment, minutes * 60);
    if (time.tm_year < -1900 || time.tm_year > 9999 - 1900)
        return code_rt_fail("'ms' must be in the years 0 to 9999");
    char text[sizeof "0000-00-00T00:00:00.000+00:00"], *to = text;
    to = write_digits(to, 0, time.tm_year + 1900, 4);
    to = write_digits(to, '-', time.tm_mon + 1, 2);
    to = write_digits(to, '-', time.tm_mday, 2);
    to = write_digits(to, 'T', time.tm_hour, 2);
    to = write_digits(to, ':', time.tm_min, 2);
    to = write_digits(to, ':', time.tm_sec, 2);
    if (ms) to = write_digits(to, '.', ms, 3);
    if (minutes) {
        to = write_digits(to, minutes < 0 ? '-' : '+', abs(minutes) / 60, 2);
        to = write_digits(to, ':', abs(minutes) % 60, 2);
    } else {
        *to++ = 'Z';
    }
    return code_rt_string(text, (size_t)(to - text));
}

/* strftime would take %s and %Z from the process's own zone, so they are filled in beforehand. The
 * blank at the end tells an empty result from one that does not fit. */
static void prepare_pattern(CodeRtBuffer *out, const char *pattern, int64_t moment,
                            CodeRtOffset offset) {
    for (const char *percent; (percent = strchr(pattern, '%'));) {
        const char *letter = conversion_at(percent);
        bool is_ours = *letter == 's' || *letter == 'Z';
        code_rt_buffer_append(out, pattern, (size_t)((is_ours ? percent : letter + 1) - pattern));
        if (*letter == 's') code_rt_buffer_printf(out, "%lld", (long long)moment);
        if (*letter == 'Z') code_rt_buffer_append_c(out, offset.abbreviation);
        pattern = letter + 1;
    }
    code_rt_buffer_append_c(out, pattern);
    code_rt_buffer_append_byte(out, ' ');
}

static CodeRtValue format_by(const char *pattern, int64_t moment, CodeRtOffset offset) {
    enum { ROOM_PER_BYTE = 16, SPARE_ROOM = 128 };
    CodeRtBuffer prepared = {0}, text = {0};
    prepare_pattern(&prepared, pattern, moment, offset);
    struct tm time = broken_down(moment, offset.seconds);
    size_t room = SPARE_ROOM + ROOM_PER_BYTE * prepared.size;
    locale_t locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!locale) code_rt_out_of_memory();
    size_t size = strftime_l(code_rt_buffer_reserve(&text, room), room, code_rt_buffer_c(&prepared),
                             &time, locale);
    freelocale(locale);
    CodeRtValue result = size ? code_rt_string_lossy(text.data, size - 1)
                              : code_rt_fail("'pattern' is not valid, or has too wide a field");
    code_rt_buffer_discard(&prepared);
    code_rt_buffer_discard(&text);
    return result;
}

CodeRtValue code_rt_format_time(double ms, const char *pattern, const CodeRtZone *zone) {
    if (!check_conversions(pattern)) return CODE_RT_FAILED;
    if (ms < FIRST_MOMENT * 1e3 || ms >= END_MOMENT * 1e3)
        return code_rt_fail("'ms' must be in the years 0 to 9999");
    int64_t whole = (int64_t)floor(ms), moment = code_rt_divide_down(whole, 1000);
    CodeRtOffset offset = code_rt_offset_at(zone, moment);
    return pattern ? format_by(pattern, moment, offset)
                   : format_rfc_3339(moment, (int)(whole - moment * 1000), offset.seconds);
}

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

/* Reads one of `names`, each ended by a blank, or its first three letters, in either case. */
static bool read_name(Reading *r, const char *names, int first, Part part) {
    for (int n = first; *names; n++, names = strchr(names, ' ') + 1) {
        size_t same = 0;
        while (names[same] != ' ' && names[same] == code_rt_lower(r->rest[same])) same++;
        if (names[same] != ' ' && same < 3) continue;
        r->rest += names[same] == ' ' ? same : 3;
        return note(r, part, n);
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
    static const char DAYS[] = "sunday monday tuesday wednesday thursday friday saturday ";
    static const char MONTHS[] = "january february march april may june july august september "
                                 "october november december ";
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
        return read_name(r, MONTHS, 1, MONTH);
    case 'd':
    case 'e':
        return read_part(r, 1, 31, DAY);
    case 'j':
        return read_part(r, 1, 366, DAY_OF_YEAR);
    case 'a':
    case 'A':
        return read_name(r, DAYS, 0, WEEKDAY);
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
        return read_name(r, "am pm ", 0, IS_PM);
    case 'M':
        return read_part(r, 0, 59, MINUTE);
    case 'S':
        return read_part(r, 0, 60, SECOND);
    case 'z':
        return skip_blanks(r) && read_offset(r, false);
    case 's':
        return read_moment(r);
    case 'c':
        return read_by(r, "%a %b %e %T %Y");
    case 'D':
    case 'x':
        return read_by(r, "%m/%d/%y");
    case 'F':
        return read_by(r, "%Y-%m-%d");
    case 'r':
        return read_by(r, "%I:%M:%S %p");
    case 'R':
        return read_by(r, "%H:%M");
    case 'T':
    case 'X':
        return read_by(r, "%H:%M:%S");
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
        bool fits = *p == '%'              ? read_conversion(r, *(p = conversion_at(p)))
                    : code_rt_is_blank(*p) ? skip_blanks(r)
                                           : *r->rest++ == *p;
        if (!fits) return false;
    }
    return true;
}

static bool has_conversion(const char *pattern, const char *letters) {
    for (const char *p = next_conversion(pattern); p; p = next_conversion(p + 1))
        if (strchr(letters, *p)) return true;
    return false;
}

/* With these patterns a part of the text would be ignored, or guessed at. */
static const char *why_unreadable(const char *pattern) {
    if (has_conversion(pattern, "Z"))
        return "%Z cannot be read, since zones share abbreviations; use %z or 'zone'";
    if (has_conversion(pattern, "GgUVW")) return "weeks (%G, %g, %U, %V and %W) cannot be read";
    if (has_conversion(pattern, "pP") && !has_conversion(pattern, "Ilr"))
        return "%p cannot be read without %I, the hour from 1 to 12";
    if (has_conversion(pattern, "Il") && !has_conversion(pattern, "pPr"))
        return "%I cannot be read without %p; %H is the hour from 0 to 23";
    if (has_conversion(pattern, "j") && has_conversion(pattern, "bBcdDeFhmx"))
        return "%j cannot be read together with a month or a day of the month";
    if (has_conversion(pattern, "aAuw") &&
        !(has_conversion(pattern, "scDFxyY") && has_conversion(pattern, "scDFxjbBhm") &&
          has_conversion(pattern, "scDFxjde")))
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
        if (moment < FIRST_MOMENT || moment >= END_MOMENT) return false;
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
    struct tm time = broken_down(local, 0);
    int year = time.tm_year + 1900;
    const int parts[OFFSET] = {[YEAR] = year,
                               [CENTURY] = year / 100,
                               [SHORT_YEAR] = year % 100,
                               [MONTH] = time.tm_mon + 1,
                               [DAY] = time.tm_mday,
                               [DAY_OF_YEAR] = time.tm_yday + 1,
                               [WEEKDAY] = time.tm_wday,
                               [HOUR] = time.tm_hour,
                               [SHORT_HOUR] = (time.tm_hour + 11) % 12 + 1,
                               [IS_PM] = time.tm_hour >= 12,
                               [MINUTE] = time.tm_min,
                               [SECOND] = time.tm_sec + (part_or(r, SECOND, 0) == 60)};
    for (Part part = 0; part < OFFSET; part++) note(r, part, parts[part]);
}

CodeRtValue code_rt_parse_time(const char *text, const char *pattern, const CodeRtZone *zone) {
    if (!check_conversions(pattern)) return CODE_RT_FAILED;
    const char *reason = why_unreadable(pattern);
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
