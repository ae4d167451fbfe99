/* Fails in each way that is reported. CoreTest knows what must be written, and in what order. */
#include "check.h"

static CodeRtValue divide_by_zero_at(const CodeRtSite *site) {
    code_rt_divide(code_rt_number(1), code_rt_number(0));
    code_rt_failed_at(site, true);
    return lend_take(code_rt_take_pending());
}

void test_reports(void) {
    CHECK(code_rt_output_write("before", 6, true));
    CodeRtValue failure = divide_by_zero_at(&tabbed_site);
    code_rt_dropped(failure);
    code_rt_dropped(divide_by_zero_at(&tabbed_site));

    /* An Exception that the program built, by any route, is no failure. */
    CodeRtValue built = code_rt_add_take(json("{'_class':'Exception'}"), failure);
    CHECK(code_rt_equal(built, failure));
    code_rt_dropped(lend_take(built));
    code_rt_dropped(lend_take(code_rt_exception("fs", "no such file")));
    code_rt_dropped(CODE_RT_NULL);

    CodeRtValue zeros = code_rt_box_array(code_rt_array_fill(0, 5000, CODE_RT_LAYOUT_NONE));
    code_rt_fail_comparison(lent("'8'"), lend_take(zeros));
    code_rt_failed_at(&first_site, false);
    code_rt_report_failure(lend_take(code_rt_take_pending()));
    CHECK(code_rt_output_write("after", 5, true));
}
