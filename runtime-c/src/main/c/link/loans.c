/* Arrays that a library reads in its host's memory. The compiler lists the fields for which that is
 * safe; generated code reads their Numbers itself, and comes here for any other element. */
#include "links.h"

/* A shorter Array is copied in less time than it takes to look for its field in the list. */
enum { SHORTEST_LOAN = 16 };

static bool is_lendable(CodeRtValue class_name, CodeRtValue field) {
    for (const CodeRtValue *row = code_rt_program.loans; row && row[0]; row += 2)
        if (code_rt_is_text(class_name, row[0]) && code_rt_is_text(field, row[1])) return true;
    return false;
}

static CodeRtValue loans_take_up(Loans *loans, CodeRtObject *particle, long long position,
                                 const CodeValue *v) {
    if (v->tag != CODE_ARRAY || v->len < SHORTEST_LOAN || loans->count == MOST_LOANS ||
        code_slot_at(v->items, 0)->tag != CODE_NUMBER ||
        !is_lendable(code_rt_class_borrow(code_rt_box_object(particle)),
                     particle->shape->keys[position]))
        return CODE_RT_ABSENT;
    Loan *loan = &loans->items[loans->count++];
    /* The particle holds one reference. The other is never given up. */
    *loan = (Loan){CODE_RT_STATIC_ARRAY(2, CODE_RT_LAYOUT_LENT, (uint32_t)v->len, v->items), v,
                   CODE_RT_ABSENT};
    return code_rt_box_array(&loan->array);
}

CodeRtValue code_rt_lent_part_borrow(CodeRtArray *array, int64_t index) {
    Loan *loan = (Loan *)array;
    if (loan->copy == CODE_RT_ABSENT) loan->copy = wire_decode_answer(loan->wire);
    return code_rt_is_array(loan->copy) ? code_rt_value_at_borrow(loan->copy, index) : CODE_RT_NULL;
}

static inline CodeRtValue loans_end_take(Loans *loans, CodeRtValue answer) {
    for (Loan *loan = loans->items; loan < loans->items + loans->count; loan++) {
        bool malformed = code_rt_is_object(loan->copy);
        code_rt_drop(malformed ? answer : loan->copy);
        if (malformed) answer = loan->copy;
    }
    return answer;
}
