/* Dates and day numbers. Dates are reckoned in years that start on 1 March, which puts the leap day
 * last and makes the months before it follow one pattern. */
#ifndef CODE_RT_CALENDAR_H
#define CODE_RT_CALENDAR_H

#include "../../core/core.h"

enum {
    CODE_RT_DAYS_IN_400_YEARS = 146097,
    CODE_RT_DAYS_BEFORE_1970 = 719468,
    CODE_RT_SECONDS_IN_DAY = 86400
};

typedef struct CodeRtDate {
    int64_t year, month, day;
} CodeRtDate;

CODE_RT_INLINE int64_t code_rt_divide_down(int64_t n, int64_t by) {
    return n / by - (n % by < 0);
}

/* The day number of 1 March. */
static inline int64_t code_rt_start_of_year(int64_t year) {
    int64_t leap_days = code_rt_divide_down(year, 4) - code_rt_divide_down(year, 100) +
                        code_rt_divide_down(year, 400);
    return 365 * year + leap_days - CODE_RT_DAYS_BEFORE_1970;
}

/* March is month 0. Every five months have 153 days. */
CODE_RT_INLINE int64_t code_rt_days_before_month(int64_t month) {
    return (153 * month + 2) / 5;
}

/* A day past the end of its month runs on into the next. */
static inline int64_t code_rt_day_number(CodeRtDate date) {
    return code_rt_start_of_year(date.year - (date.month < 3)) +
           code_rt_days_before_month((date.month + 9) % 12) + date.day - 1;
}

static inline CodeRtDate code_rt_date_of(int64_t days) {
    /* Going by the average year is right, or one short. */
    int64_t year =
        code_rt_divide_down((days + CODE_RT_DAYS_BEFORE_1970) * 400, CODE_RT_DAYS_IN_400_YEARS);
    year += code_rt_start_of_year(year + 1) <= days;
    int64_t day = days - code_rt_start_of_year(year), month = (5 * day + 2) / 153;
    return (CodeRtDate){year + (month >= 10), (month + 2) % 12 + 1,
                        day - code_rt_days_before_month(month) + 1};
}

/* Sunday is 0, and day 0 was a Thursday. */
CODE_RT_INLINE int64_t code_rt_weekday(int64_t days) {
    return days + 4 - 7 * code_rt_divide_down(days + 4, 7);
}

/* What calendars and clocks show. Months and days count from 1. */
typedef struct CodeRtLocalTime {
    int year, month, day, day_of_year, weekday, hour, minute, second;
} CodeRtLocalTime;

/* `local` is the seconds since day 0 began on those clocks. */
static inline CodeRtLocalTime code_rt_local_time(int64_t local) {
    int64_t days = code_rt_divide_down(local, CODE_RT_SECONDS_IN_DAY);
    int second = (int)(local - days * CODE_RT_SECONDS_IN_DAY);
    CodeRtDate date = code_rt_date_of(days);
    int64_t new_year = code_rt_day_number((CodeRtDate){date.year, 1, 1});
    return (CodeRtLocalTime){.year = (int)date.year,
                             .month = (int)date.month,
                             .day = (int)date.day,
                             .day_of_year = (int)(days - new_year) + 1,
                             .weekday = (int)code_rt_weekday(days),
                             .hour = second / 3600,
                             .minute = second / 60 % 60,
                             .second = second % 60};
}

/* The hour from 1 to 12. */
CODE_RT_INLINE int code_rt_short_hour(int hour) {
    return (hour + 11) % 12 + 1;
}

#endif
