/* The `time` module. Dates are reckoned in years that start on 1 March, which puts the leap day
 * last and makes the months before it follow one pattern. */
#define _GNU_SOURCE
#define CODE_RT_MODULE time
#define CODE_RT_CONTRACT "../time/time.def"
#include "../framework/contract.h"
#include "../../core/clock.h"

enum { DAYS_IN_400_YEARS = 146097, DAYS_BEFORE_1970 = 719468, THURSDAY = 4 };

static CodeRtValue whole(int64_t n) {
    return code_rt_number((double)n);
}

HANDLE(Timestamp) {
    return whole(code_rt_unix_seconds());
}

HANDLE(Millis) {
    return whole(code_rt_nanoseconds(CLOCK_REALTIME) / 1000000);
}

HANDLE(Monotonic) {
    return code_rt_number((double)code_rt_nanoseconds(CLOCK_MONOTONIC) / 1e6);
}

HANDLE(TimezoneOffset) {
    return whole(code_rt_timezone_offset());
}

static int64_t divide_down(int64_t n, int64_t by) {
    return n / by - (n % by < 0);
}

/* The day number of 1 March. */
static int64_t start_of_year(int64_t year) {
    int64_t leap_days = divide_down(year, 4) - divide_down(year, 100) + divide_down(year, 400);
    return 365 * year + leap_days - DAYS_BEFORE_1970;
}

/* March is month 0. Every five months have 153 days. */
static int64_t days_before_month(int64_t month) {
    return (153 * month + 2) / 5;
}

HANDLE(DaysFromDate) {
    int64_t year = in->year - (in->month < 3), month = (in->month + 9) % 12;
    return whole(start_of_year(year) + days_before_month(month) + in->day - 1);
}

HANDLE(DateFromDays) {
    /* Going by the average year is right, or one short. */
    int64_t year = divide_down((in->days + DAYS_BEFORE_1970) * 400, DAYS_IN_400_YEARS);
    year += start_of_year(year + 1) <= in->days;
    int64_t day = in->days - start_of_year(year), month = (5 * day + 2) / 153;
    int64_t weekday = in->days + THURSDAY - 7 * divide_down(in->days + THURSDAY, 7);
    return REPLY(whole(year + (month >= 10)), whole((month + 2) % 12 + 1),
                 whole(day - days_before_month(month) + 1), whole(weekday));
}

DEFINE_MODULE();
