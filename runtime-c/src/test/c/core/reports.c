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
    code_rt_came_back_at(&first_site, failure);
    code_rt_came_back_at(&first_site, failure);

    /* A trace belongs to the message, so a copy of the Exception has it too. */
    CodeRtValue copy = lend_take(code_rt_add_take(json("{'_class':'Exception'}"), failure));
    code_rt_report_unexamined(&first_site, copy, false);
    code_rt_report_unexamined(&first_site, divide_by_zero_at(&tabbed_site), false);

    CodeRtValue zeros =
        code_rt_box_array(code_rt_array_fill(code_rt_number(0), 5000, CODE_RT_LAYOUT_NONE));
    code_rt_fail_comparison(lent("'8'"), lend_take(zeros));
    code_rt_failed_at(&first_site, false);
    code_rt_report_failure(lend_take(code_rt_take_pending()));
    CHECK(code_rt_output_write("after", 5, true));
}
