/* Finding the conversions of a time's pattern. */
#include "pattern.h"

#include "../support/ascii.h"

const char *const code_rt_day_names[] = {"Sunday",   "Monday", "Tuesday",  "Wednesday",
                                         "Thursday", "Friday", "Saturday", NULL};
const char *const code_rt_month_names[] = {"January",  "February", "March",  "April",     "May",
                                           "June",     "July",     "August", "September", "October",
                                           "November", "December", NULL};
const char *const code_rt_half_day_names[] = {"AM", "PM", NULL};

/* "%" flags width ["E" | "O"] letter, where "E" and "O" mean nothing in the C locale */
CodeRtConversion code_rt_conversion_at(const char *percent) {
    CodeRtConversion c = {0};
    const char *p = percent + 1;
    for (; *p && strchr("_-0^#", *p); p++) {
        if (*p == '^')
            c.in_upper_case = true;
        else if (*p == '#')
            c.in_other_case = true;
        else
            c.padding = *p;
    }
    for (; code_rt_is_digit(*p); p++)
        if (c.width <= CODE_RT_WIDEST_FIELD) c.width = c.width * 10 + (*p - '0');
    c.letter = p + (*p == 'E' || *p == 'O');
    return c;
}

const char *code_rt_conversion_expansion(char letter) {
    switch (letter) {
    case 'c':
        return "%a %b %e %T %Y";
    case 'D':
    case 'x':
        return "%m/%d/%y";
    case 'F':
        return "%Y-%m-%d";
    case 'r':
        return "%I:%M:%S %p";
    case 'R':
        return "%H:%M";
    case 'T':
    case 'X':
        return "%H:%M:%S";
    default:
        return NULL;
    }
}

/* The letter of the first conversion in `pattern`, or NULL. */
static const char *next_conversion(const char *pattern) {
    const char *percent = pattern ? strchr(pattern, '%') : NULL;
    return percent ? code_rt_conversion_at(percent).letter : NULL;
}

static bool check_letter(char letter) {
    if (letter && strchr(CODE_RT_KNOWN_CONVERSIONS, letter)) return true;
    if (letter > ' ' && letter <= '~')
        code_rt_fail("'pattern' has the unknown conversion %%%c", letter);
    else
        code_rt_fail("'pattern' ends within a conversion, or has a stray %%; write %%%% for one");
    return false;
}

bool code_rt_check_conversions(const char *pattern, CodeRtLetters *used) {
    for (const char *p = next_conversion(pattern); p; p = next_conversion(p + 1)) {
        if (!check_letter(*p)) return false;
        const char *expansion = code_rt_conversion_expansion(*p);
        if (expansion)
            code_rt_check_conversions(expansion, used);
        else if (!strchr(used->text, *p))
            used->text[strlen(used->text)] = *p;
    }
    return true;
}
