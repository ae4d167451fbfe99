/* Patterns are left to the C library, in the C locale whatever a host has chosen. */
#define _GNU_SOURCE
#include "timestamp.h"

#include "calendar.h"

#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#define NO_OFFSET INT_MIN

static locale_t c_locale(void) {
    locale_t locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!locale) code_rt_out_of_memory();
    return locale;
}

/* The letter of the conversion at a `%`, or the NUL. */
static const char *conversion_at(const char *percent) {
    return percent + 1 + strspn(percent + 1, "_-^#0123456789EO");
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
        if (!*letter) break;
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
    locale_t locale = c_locale();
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
    if (ms < -62167219200000.0 || ms >= 253402300800000.0)
        return code_rt_fail("'ms' must be in the years 0 to 9999");
    int64_t whole = (int64_t)floor(ms), moment = code_rt_divide_down(whole, 1000);
    CodeRtOffset offset = code_rt_offset_at(zone, moment);
    return pattern ? format_by(pattern, moment, offset)
                   : format_rfc_3339(moment, (int)(whole - moment * 1000), offset.seconds);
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

/* date ["T" hours ":" minutes [":" seconds ["." digits]] ["Z" | sign hours ":" minutes]] */
static bool read_rfc_3339(const char *p, struct tm *time, int *ms) {
    if (!read_digits(&p, "", 4, &time->tm_year) || !read_digits(&p, "-", 2, &time->tm_mon) ||
        !read_digits(&p, "-", 2, &time->tm_mday))
        return false;
    time->tm_year -= 1900;
    time->tm_mon--;
    if (!*p) return true;
    if (!read_digits(&p, "Tt ", 2, &time->tm_hour) || !read_digits(&p, ":", 2, &time->tm_min))
        return false;
    int digit;
    if (read_digits(&p, ":", 2, &time->tm_sec))
        for (int worth = 100; read_digits(&p, worth == 100 ? "." : "", 1, &digit); worth /= 10)
            *ms += worth * digit;
    if (!*p) return true;
    int sign = *p == '-' ? -1 : 1, hours = 0, minutes = 0;
    if (!read_digits(&p, "Zz", 0, &digit) &&
        !(read_digits(&p, "+-", 2, &hours) && read_digits(&p, ":", 2, &minutes)))
        return false;
    time->tm_gmtoff = sign * (hours * 60 + minutes) * 60;
    return !*p && hours < 24 && minutes < 60;
}

static bool read_by(const char *pattern, const char *text, struct tm *time) {
    locale_t locale = c_locale(), before = uselocale(locale);
    const char *end = strptime(text, pattern, time);
    uselocale(before);
    freelocale(locale);
    return end && !*end;
}

static bool has_conversion(const char *pattern, const char *letters) {
    for (const char *p = pattern; (p = strchr(p, '%')) && *(p = conversion_at(p)); p++)
        if (strchr(letters, *p)) return true;
    return false;
}

/* strptime accepts these patterns, and then ignores a part of the text. */
static const char *why_unreadable(const char *pattern) {
    if (has_conversion(pattern, "Z"))
        return "%Z cannot be read, since zones share abbreviations; use %z or 'zone'";
    if (has_conversion(pattern, "GgUVW")) return "weeks (%G, %g, %U, %V and %W) cannot be read";
    if (has_conversion(pattern, "pP") && !has_conversion(pattern, "Il"))
        return "%p cannot be read without %I, the hour from 1 to 12";
    if (has_conversion(pattern, "j") && has_conversion(pattern, "bBcdDeFhmx"))
        return "%j cannot be read together with a month or a day of the month";
    return NULL;
}

/* strptime's %Y takes the 24 of "29/02/24" for the year 0024. */
static bool has_short_year(const char *text, const struct tm *time) {
    int year = time->tm_year + 1900;
    if (year < 0 || year >= 100) return false;
    char in_full[sizeof "0024"] = {0};
    write_digits(in_full, 0, year, 4);
    return !strstr(text, in_full);
}

/* Returns false if there is no such day. */
static bool day_of(const struct tm *time, bool by_day_of_year, int64_t *days) {
    int64_t year = time->tm_year + INT64_C(1900);
    CodeRtDate date = by_day_of_year ? (CodeRtDate){year, 1, time->tm_yday + 1}
                                     : (CodeRtDate){year, time->tm_mon + 1, time->tm_mday};
    *days = code_rt_day_number(date);
    CodeRtDate real = code_rt_date_of(*days);
    return year >= 0 && year <= 9999 && real.year == year &&
           (by_day_of_year || (real.month == date.month && real.day == date.day));
}

CodeRtValue code_rt_parse_time(const char *text, const char *pattern, const CodeRtZone *zone) {
    struct tm time = {.tm_year = 70, .tm_mday = 1, .tm_gmtoff = NO_OFFSET};
    int ms = 0;
    const char *reason = pattern ? why_unreadable(pattern) : NULL;
    if (reason) return code_rt_fail("%s", reason);
    if (pattern && !read_by(pattern, text, &time))
        return code_rt_fail("\"%.100s\" does not fit the pattern \"%.100s\"", text, pattern);
    if (!pattern && !read_rfc_3339(text, &time, &ms))
        return code_rt_fail("\"%.100s\" is not a time such as \"2024-02-29T13:45:00Z\"", text);
    if (pattern && has_conversion(pattern, "YF") && has_short_year(text, &time))
        return code_rt_fail("the year of \"%.100s\" needs four digits; %%y reads two", text);

    int64_t days;
    if (!day_of(&time, pattern && has_conversion(pattern, "j"), &days) || time.tm_hour > 23 ||
        time.tm_min > 59 || time.tm_sec > 60)
        return code_rt_fail("there is no such date or time as \"%.100s\"", text);
    int64_t local =
        days * CODE_RT_SECONDS_IN_DAY + (time.tm_hour * 60 + time.tm_min) * 60 + time.tm_sec;
    int64_t moment = local - time.tm_gmtoff;
    if (time.tm_gmtoff == NO_OFFSET && !code_rt_moment_of(zone, local, &moment))
        return code_rt_fail("the zone's clocks skip \"%.100s\"", text);
    return code_rt_number((double)(moment * 1000 + ms));
}
