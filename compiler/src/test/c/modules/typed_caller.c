/* Calls typed entry points. It is valid as C and as C++. */
#include "calc.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int failed_with(CodeEntryStatus status, char **error, const char *message) {
    int found = status == CODE_ENTRY_EXCEPTION && strstr(*error, message);
    free(*error);
    return found;
}

int main(void) {
    char *error;
    calc_answer_Divide quotient;
    calc_fn_Divide divide = calc_Divide;
    assert(divide(9, 2, &quotient, &error) == CODE_ENTRY_ANSWER && !error);
    assert(quotient.value == 4.5 && quotient.large && quotient.calls == 101);
    assert(divide(NAN, 2, &quotient, NULL) == CODE_ENTRY_ANSWER && isnan(quotient.value));
    assert(failed_with(divide(1, 0, &quotient, &error), &error, "division by zero"));
    assert(quotient.calls == 0 && divide(1, 0, NULL, NULL) == CODE_ENTRY_EXCEPTION);

    calc_answer_Greet greeting;
    assert(calc_Greet("w\xff", true, &greeting, &error) == CODE_ENTRY_ANSWER);
    assert(strcmp(greeting.text, "hello w\xef\xbf\xbd") == 0 && strcmp(greeting.int_, "x") == 0);
    free(greeting.text);
    free(greeting.int_);
    assert(calc_Greet("w", false, &greeting, &error) == CODE_ENTRY_NULL && !greeting.text);
    assert(calc_Greet("unread", true, NULL, NULL) == CODE_ENTRY_ANSWER);
    assert(failed_with(calc_Greet(NULL, true, &greeting, &error), &error, "NULL"));

    calc_answer_Mislabel wrong;
    assert(
        failed_with(calc_Mislabel(&wrong, &error), &error, "'n' must be a number, found an array"));

    CodeValue list;
    assert(calc_List(3, &list, &error) == CODE_ENTRY_ANSWER && list.len == 2);
    assert(code_slot_at(code_slot_at(list.items, 1)->items, 1)->number == 3);
    calc_release_answer(&list);
    assert(failed_with(calc_List(-1, &list, &error), &error, "negative"));

    calc_answer_Half half;
    assert(calc_Half(5, &half, &error) == CODE_ENTRY_ANSWER && half.value == 2.5);
    assert(failed_with(calc_Half(-1, &half, &error), &error, "negative"));
    assert(failed_with(calc_Half(1, &half, &error), &error, "division by zero"));

    calc_answer_Count counted;
    CodeValue slots[4], items;
    memset(slots, 0, sizeof slots);
    memset(&items, 0, sizeof items);
    items.tag = CODE_ARRAY;
    items.items = slots;
    items.len = 2;
    code_slot_at(slots, 0)->number = 3;
    code_slot_at(slots, 1)->number = 4;
    assert(calc_Count(&items, 2, NULL, &counted, &error) == CODE_ENTRY_ANSWER);
    assert(counted.total == 14 && counted.plain);
    assert(calc_Count(&items, 1, &items, &counted, &error) == CODE_ENTRY_ANSWER && !counted.plain);
    assert(failed_with(calc_Count(slots, 1, NULL, &counted, &error), &error, "found a number"));
    slots[0].tag = CODE_STR;
    assert(failed_with(calc_Count(&items, 1, NULL, &counted, &error), &error, "NULL"));

    assert(calc_Helper(1, NULL, NULL) == CODE_ENTRY_ANSWER);
    assert(calc_Gru00f6u00dfe(NULL, NULL) == CODE_ENTRY_ANSWER);
    return 0;
}
