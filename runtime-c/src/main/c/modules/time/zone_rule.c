/* POSIX's form of the variable TZ, with the wider times of RFC 8536:
 *
 *   rule = name time [name [time] change change] */
#include "zone_rule.h"

#include "calendar.h"

#include <stdlib.h>

enum { HOUR = 3600 };

static bool accept(const char **p, char c) {
    bool found = **p == c;
    *p += found;
    return found;
}

static bool read_number(const char **p, long least, long most, long *n) {
    if (**p < '0' || **p > '9') return false;
    char *end;
    *n = strtol(*p, &end, 10);
    *p = end;
    return *n >= least && *n <= most;
}

/* name = letters | "<" characters ">" */
static bool read_name(const char **p, CodeRtSeason *season) {
    bool quoted = accept(p, '<');
    size_t size = strcspn(*p, quoted ? ">" : "+-0123456789,\n");
    if (size == 0 || size >= sizeof season->abbreviation) return false;
    memcpy(season->abbreviation, *p, size);
    *p += size;
    return !quoted || accept(p, '>');
}

/* time = ["+" | "-"] hours [":" minutes [":" seconds]] */
static bool read_time(const char **p, int32_t *time) {
    bool negative = !accept(p, '+') && accept(p, '-');
    long hours, minutes = 0, seconds = 0;
    if (!read_number(p, 0, 167, &hours) || (accept(p, ':') && !read_number(p, 0, 59, &minutes)) ||
        (accept(p, ':') && !read_number(p, 0, 59, &seconds)))
        return false;
    *time = (int32_t)(hours * HOUR + minutes * 60 + seconds) * (negative ? -1 : 1);
    return true;
}

/* An offset is written as the time that UTC is ahead. */
static bool read_offset(const char **p, CodeRtSeason *season) {
    if (!read_time(p, &season->offset)) return false;
    season->offset = -season->offset;
    return code_rt_is_offset(season->offset);
}

/* change = "," ("M" month "." week "." weekday | ["J"] day) ["/" time] */
static bool read_change(const char **p, CodeRtSeason *season) {
    if (!accept(p, ',')) return false;
    season->form = accept(p, 'M') ? 'M' : accept(p, 'J') ? 'J' : 0;
    season->time = 2 * HOUR;
    if (season->form == 'M' && !(read_number(p, 1, 12, &season->month) && accept(p, '.') &&
                                 read_number(p, 1, 5, &season->week) && accept(p, '.')))
        return false;
    return read_number(p, 0, season->form == 'M' ? 6 : 365, &season->day) &&
           (!accept(p, '/') || read_time(p, &season->time));
}

bool code_rt_read_zone_rule(CodeRtZoneRule *rule, const char *text, char end) {
    *rule = (CodeRtZoneRule){0};
    if (!read_name(&text, &rule->standard) || !read_offset(&text, &rule->standard)) return false;
    if (*text == end) return true;
    rule->has_summer = true;
    rule->summer.offset = rule->standard.offset + HOUR;
    return read_name(&text, &rule->summer) &&
           (*text == ',' ? code_rt_is_offset(rule->summer.offset)
                         : read_offset(&text, &rule->summer)) &&
           read_change(&text, &rule->standard) && read_change(&text, &rule->summer) && *text == end;
}

static int64_t last_day_of(const CodeRtSeason *season, int64_t year) {
    if (season->form == 'J' && season->day >= 60)
        return code_rt_day_number((CodeRtDate){year, 3, season->day - 59});
    if (season->form != 'M')
        return code_rt_day_number((CodeRtDate){year, 1, season->day + !season->form});
    int64_t first = code_rt_day_number((CodeRtDate){year, season->month, 1});
    int64_t day = first + (season->day + 7 - code_rt_weekday(first)) % 7 + 7 * (season->week - 1);
    return code_rt_date_of(day).month == season->month ? day : day - 7; /* week 5 is the last */
}

static int64_t end_of(const CodeRtSeason *season, int64_t year) {
    return last_day_of(season, year) * CODE_RT_SECONDS_IN_DAY + season->time - season->offset;
}

static bool is_summer(const CodeRtZoneRule *rule, int64_t moment) {
    int64_t day = code_rt_divide_down(moment + rule->standard.offset, CODE_RT_SECONDS_IN_DAY);
    int64_t year = code_rt_date_of(day).year;
    int64_t start = end_of(&rule->standard, year), end = end_of(&rule->summer, year);
    return start < end ? moment >= start && moment < end : moment >= start || moment < end;
}

CodeRtOffset code_rt_offset_by(const CodeRtZoneRule *rule, int64_t moment) {
    const CodeRtSeason *season =
        rule->has_summer && is_summer(rule, moment) ? &rule->summer : &rule->standard;
    return (CodeRtOffset){season->offset, season->abbreviation};
}
