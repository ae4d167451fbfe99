/* Writing a time as text. Flags and widths mean what they do in GNU's strftime. */
#include "timestamp.h"

#include "../support/ascii.h"
#include "calendar.h"
#include "pattern.h"

#include <math.h>
#include <stdlib.h>

static char *write_digits(char *to, char before, int64_t n, int count) {
    if (before) *to++ = before;
    for (int i = count; i-- > 0; n /= 10) to[i] = (char)('0' + n % 10);
    return to + count;
}

/* The form has no room for the seconds of an old offset, so the clock is read without them. */
static CodeRtValue format_rfc_3339(int64_t moment, int ms, int32_t offset) {
    int minutes = offset / 60;
    CodeRtLocalTime time = code_rt_local_time(moment + minutes * 60);
    if (time.year < 0 || time.year > 9999)
        return code_rt_fail("'ms' must be in the years 0 to 9999");
    char text[sizeof "0000-00-00T00:00:00.000+00:00"], *to = text;
    to = write_digits(to, 0, time.year, 4);
    to = write_digits(to, '-', time.month, 2);
    to = write_digits(to, '-', time.day, 2);
    to = write_digits(to, 'T', time.hour, 2);
    to = write_digits(to, ':', time.minute, 2);
    to = write_digits(to, ':', time.second, 2);
    if (ms) to = write_digits(to, '.', ms, 3);
    if (minutes) {
        to = write_digits(to, minutes < 0 ? '-' : '+', abs(minutes) / 60, 2);
        to = write_digits(to, ':', abs(minutes) % 60, 2);
    } else {
        *to++ = 'Z';
    }
    return code_rt_string(text, (size_t)(to - text));
}

typedef struct Writing {
    CodeRtBuffer text;
    int64_t moment;
    CodeRtOffset offset;
    CodeRtLocalTime time;
} Writing;

/* Fills the text from `start` on up to `width` bytes, by inserting before it. */
static void widen(Writing *w, size_t start, int width, char filler) {
    if (w->text.size - start >= (size_t)width) return;
    size_t gap = (size_t)width - (w->text.size - start);
    char *end = code_rt_buffer_reserve(&w->text, gap);
    if (w->text.too_long) return; /* It has been emptied, so `start` is past its end. */
    memmove(w->text.data + start + gap, w->text.data + start, w->text.size - start);
    memset(w->text.data + start, filler, gap);
    code_rt_buffer_commit(&w->text, end + gap);
}

/* `width` and `padding` are the conversion's usual ones. Zeros go after a sign, blanks before. */
static void write_signed(Writing *w, CodeRtConversion c, char sign, int64_t n, int width,
                         char padding) {
    if (c.padding) padding = c.padding;
    if (c.width > width) width = c.width;
    int count = 1, room = sign ? width - 1 : width;
    for (int64_t rest = n / 10; rest; rest /= 10) count++;
    if (padding == '0' && count < room) count = room;
    size_t start = w->text.size;
    char *to = code_rt_buffer_reserve(&w->text, (size_t)count + 1);
    code_rt_buffer_commit(&w->text, write_digits(to, sign, n, count));
    if (padding == '_') widen(w, start, width, ' ');
}

static void write_number(Writing *w, CodeRtConversion c, int64_t n, int width, char padding) {
    write_signed(w, c, n < 0 ? '-' : 0, llabs(n), width, padding);
}

static int days_since_monday(const Writing *w) {
    return (w->time.weekday + 6) % 7;
}

/* An ISO week has the year and the number of its Thursday. */
static CodeRtLocalTime thursday(const Writing *w) {
    return code_rt_local_time(w->moment + w->offset.seconds +
                              (3 - days_since_monday(w)) * CODE_RT_SECONDS_IN_DAY);
}

/* An offset can lead into the year -1. */
static int short_year(int year) {
    return (year + 100) % 100;
}

/* Writes a conversion that is not short for others, without the case or the width of a text. */
static void write_part(Writing *w, CodeRtConversion c) {
    const CodeRtLocalTime *t = &w->time;
    int minutes = abs(w->offset.seconds) / 60;
    switch (*c.letter) {
    case 'Y':
        write_number(w, c, t->year, 4, '0');
        break;
    case 'C':
        write_number(w, c, code_rt_divide_down(t->year, 100), 2, '0');
        break;
    case 'y':
        write_number(w, c, short_year(t->year), 2, '0');
        break;
    case 'G':
        write_number(w, c, thursday(w).year, 4, '0');
        break;
    case 'g':
        write_number(w, c, short_year(thursday(w).year), 2, '0');
        break;
    case 'm':
        write_number(w, c, t->month, 2, '0');
        break;
    case 'B':
        code_rt_buffer_append_c(&w->text, code_rt_month_names[t->month - 1]);
        break;
    case 'b':
    case 'h':
        code_rt_buffer_append(&w->text, code_rt_month_names[t->month - 1], 3);
        break;
    case 'V':
        write_number(w, c, (thursday(w).day_of_year + 6) / 7, 2, '0');
        break;
    case 'U':
        write_number(w, c, (t->day_of_year + 6 - t->weekday) / 7, 2, '0');
        break;
    case 'W':
        write_number(w, c, (t->day_of_year + 6 - days_since_monday(w)) / 7, 2, '0');
        break;
    case 'd':
    case 'e':
        write_number(w, c, t->day, 2, *c.letter == 'd' ? '0' : '_');
        break;
    case 'j':
        write_number(w, c, t->day_of_year, 3, '0');
        break;
    case 'A':
        code_rt_buffer_append_c(&w->text, code_rt_day_names[t->weekday]);
        break;
    case 'a':
        code_rt_buffer_append(&w->text, code_rt_day_names[t->weekday], 3);
        break;
    case 'w':
        write_number(w, c, t->weekday, 1, '0');
        break;
    case 'u':
        write_number(w, c, days_since_monday(w) + 1, 1, '0');
        break;
    case 'H':
    case 'k':
        write_number(w, c, t->hour, 2, *c.letter == 'H' ? '0' : '_');
        break;
    case 'I':
    case 'l':
        write_number(w, c, code_rt_short_hour(t->hour), 2, *c.letter == 'I' ? '0' : '_');
        break;
    case 'p':
    case 'P':
        code_rt_buffer_append_c(&w->text, code_rt_half_day_names[t->hour >= 12]);
        break;
    case 'M':
        write_number(w, c, t->minute, 2, '0');
        break;
    case 'S':
        write_number(w, c, t->second, 2, '0');
        break;
    case 'z':
        write_signed(w, c, w->offset.seconds < 0 ? '-' : '+', minutes / 60 * 100 + minutes % 60, 5,
                     '0');
        break;
    case 'Z':
        code_rt_buffer_append_c(&w->text, w->offset.abbreviation);
        break;
    case 's':
        write_number(w, c, w->moment, 1, '_');
        break;
    default:
        code_rt_buffer_append_byte(&w->text, *c.letter == 'n'   ? '\n'
                                             : *c.letter == 't' ? '\t'
                                                                : '%');
    }
}

static void change_case(Writing *w, size_t start, CodeRtConversion c) {
    bool lowers = *c.letter == 'P' || (c.in_other_case && strchr("pZ", *c.letter));
    bool raises = c.in_upper_case || (c.in_other_case && strchr("aAbBh", *c.letter));
    if (!lowers && !raises) return;
    for (size_t i = start; i < w->text.size; i++)
        w->text.data[i] = lowers ? code_rt_lower(w->text.data[i]) : code_rt_upper(w->text.data[i]);
}

/* Returns false if a field is too wide. */
static bool write_by(Writing *w, const char *pattern) {
    for (const char *p = pattern; *p; p++) {
        if (*p != '%') {
            code_rt_buffer_append_byte(&w->text, *p);
            continue;
        }
        CodeRtConversion c = code_rt_conversion_at(p);
        if (c.width > CODE_RT_WIDEST_FIELD) return false;
        size_t start = w->text.size;
        const char *expansion = code_rt_conversion_expansion(*c.letter);
        if (expansion)
            write_by(w, expansion);
        else
            write_part(w, c);
        change_case(w, start, c);
        widen(w, start, c.width, c.padding == '0' ? '0' : ' ');
        p = c.letter;
    }
    return true;
}

static CodeRtValue format_by(const char *pattern, int64_t moment, CodeRtOffset offset) {
    Writing w = {
        .moment = moment, .offset = offset, .time = code_rt_local_time(moment + offset.seconds)};
    if (write_by(&w, pattern)) return code_rt_buffer_finish_lossy(&w.text);
    code_rt_buffer_discard(&w.text);
    return code_rt_fail("'pattern' has too wide a field; the limit is %d", CODE_RT_WIDEST_FIELD);
}

CodeRtValue code_rt_format_time(double ms, const char *pattern, const CodeRtZone *zone) {
    if (!code_rt_check_conversions(pattern, &(CodeRtLetters){0})) return CODE_RT_FAILED;
    if (ms < CODE_RT_FIRST_MOMENT * 1e3 || ms >= CODE_RT_END_MOMENT * 1e3)
        return code_rt_fail("'ms' must be in the years 0 to 9999");
    int64_t whole = (int64_t)floor(ms), moment = code_rt_divide_down(whole, 1000);
    CodeRtOffset offset = code_rt_offset_at(zone, moment);
    return pattern ? format_by(pattern, moment, offset)
                   : format_rfc_3339(moment, (int)(whole - moment * 1000), offset.seconds);
}
