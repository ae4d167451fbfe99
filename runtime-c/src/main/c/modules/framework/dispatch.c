/* Dispatch by run-time class, reading data, and the wording of a bundled module's failures. */
#include "fields.h"

#include "../../link/warning.h"

CodeRtValue code_rt_record_take(const CodeRtRecordType *type, const CodeRtValue *values) {
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    code_rt_builder_push(&builder, code_rt_class_key);
    code_rt_builder_push(&builder, type->class_name);
    for (size_t i = 0; i < type->size; i++) {
        code_rt_builder_push(&builder, type->keys[i]);
        code_rt_builder_push(&builder, values[i]);
    }
    code_rt_builder_end_object(&builder, 0, CODE_RT_REPEATS_KEPT);
    return code_rt_builder_finish(&builder);
}

/* Returns false if the module does not know the value's class. */
static bool find_route(CodeRtRoute *route, const CodeRtParticle *table, size_t count,
                       CodeRtValue particle) {
    CodeRtValue name = code_rt_class_borrow(particle);
    if (!code_rt_is_string(name)) return false;
    const CodeRtParticle *known = table, *end = table + count;
    while (known < end && !code_rt_strings_equal(known->request->class_name, name)) known++;
    if (known == end) return false;
    if (route->answer) code_rt_shape_release(route->answer);
    *route = (CodeRtRoute){table, code_rt_as_object(particle)->shape, known, {0}, NULL};
    for (size_t i = 0; i < known->request->size; i++)
        route->positions[i] = (int32_t)code_rt_find(route->sent, known->request->keys[i]);
    return true;
}

/* `slots` are the answer's class and then its fields, which it consumes. If the particle has called
 * back into the program, its route may since have been given to another. */
static CodeRtValue make_answer(CodeRtRoute *route, const CodeRtParticle *known,
                               const CodeRtValue *slots) {
    bool is_ours = route->particle == known;
    if (is_ours && route->answer)
        return code_rt_box_object(code_rt_object_in_shape_take(slots, route->answer));
    CodeRtValue answer = code_rt_record_take(known->answer, slots + 1);
    if (is_ours) route->answer = code_rt_shape_retain(code_rt_as_object(answer)->shape);
    return answer;
}

static CodeRtValue follow(CodeRtRoute *route, CodeRtInstance *instance, CodeRtObject *sent) {
    const CodeRtParticle *known = route->particle;
    CodeRtValue fields[CODE_RT_MAX_FIELDS], slots[1 + CODE_RT_MAX_FIELDS];
    for (size_t i = 0; i < known->request->size; i++)
        fields[i] =
            route->positions[i] < 0 ? CODE_RT_ABSENT : code_rt_slots(sent)[route->positions[i]];
    if (!known->function(instance, fields, slots + 1)) return code_rt_take_pending();
    slots[0] = known->answer->class_name;
    return slots[0] ? make_answer(route, known, slots) : slots[1];
}

CodeRtValue code_rt_dispatch_particle(CodeRtInstance *instance, const CodeRtParticle *table,
                                      size_t count, CodeRtValue particle) {
    if (!code_rt_is_object(particle)) return CODE_RT_NULL;
    CodeRtObject *sent = code_rt_as_object(particle);
    const CodeRtShape *shape = sent->shape;
    CodeRtRoute *route = &code_rt_routes[(uintptr_t)shape / sizeof *shape % CODE_RT_ROUTES];
    /* Any other shape may be freed, or hold another class next time. */
    bool is_known = shape->class_name && route->sent == shape && route->table == table;
    if (!is_known && !find_route(route, table, count, particle)) return CODE_RT_NULL;
    return follow(route, instance, sent);
}

/* How many of the leading elements are bytes. It writes them to `out`, unless that is NULL. */
static uint32_t narrow(const CodeRtArray *array, char *out) {
    static const CodeRtRule rule = CODE_RT_RULE_WHOLE(0, 255);
    const CodeRtArray from = *array; /* a copy, which the stores below cannot alias */
    uint32_t i = 0;
    for (int64_t byte;
         i < from.length && code_rt_field_whole(&byte, code_rt_element_borrow(&from, i), rule); i++)
        if (out) out[i] = (char)byte;
    return i;
}

/* Whether all were bytes. This is how a program's own Arrays are usually held, and with no branch
 * in it the loop takes many at a time. */
static bool narrow_integers(const int32_t *restrict from, size_t count, char *restrict out) {
    enum { BLOCK = 32 };
    uint32_t all = 0;
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK)
        for (size_t k = 0; k < BLOCK; k++)
            all |= (uint32_t)from[i + k], out[i + k] = (char)from[i + k];
    for (; i < count; i++) all |= (uint32_t)from[i], out[i] = (char)from[i];
    return all <= UINT8_MAX;
}

bool code_rt_field_data(CodeRtData *out, CodeRtValue v, CodeRtRule rule) {
    *out = (CodeRtData){.value = v};
    if (code_rt_is_string(v)) {
        CodeRtBytes text = code_rt_bytes(v, out->spare);
        out->data = text.data;
        out->size = text.size;
        return !rule.refuses_text;
    }
    if (!code_rt_is_array(v)) return false;
    const CodeRtArray *array = code_rt_as_array(v);
    out->size = array->length;
    if (array->layout == CODE_RT_LAYOUT_BYTE) {
        out->data = array->items;
        return true;
    }
    char *narrowed = code_rt_realloc(NULL, out->size + 1);
    bool fits = array->layout == CODE_RT_LAYOUT_INT32
                    ? narrow_integers(array->items, out->size, narrowed)
                    : narrow(array, narrowed) == array->length;
    if (!fits) {
        free(narrowed);
        return false;
    }
    out->data = out->narrowed = narrowed;
    return true;
}

static const char *describe(CodeRtValue v, char room[CODE_RT_NUMBER_ROOM + 1]) {
    if (v == CODE_RT_ABSENT) return "missing or null";
    if (v == CODE_RT_NULL) return "null";
    if (code_rt_is_number(v)) {
        *code_rt_write_number(room, code_rt_as_number(v)) = '\0';
        return room;
    }
    if (code_rt_is_string(v)) {
        CodeRtText text;
        code_rt_view_text(&text, v);
        if (text.size == 0) return "empty";
        if (strlen(text.data) != text.size) return "a string with U+0000";
    }
    return code_rt_describe_kind(v);
}

void code_rt_refuse_field(const char *name, const CodeRtRule *rule, CodeRtValue found) {
    char room[CODE_RT_NUMBER_ROOM + 1];
    if (!rule->takes_bytes || !code_rt_is_array(found)) {
        code_rt_fail("'%s' must be %s, but is %s", name, rule->expected, describe(found, room));
        return;
    }
    uint32_t flawed = narrow(code_rt_as_array(found), NULL);
    code_rt_fail("element %u of '%s' must be a whole number from 0 to 255, but is %s", flawed, name,
                 describe(code_rt_element_borrow(code_rt_as_array(found), flawed), room));
}

void code_rt_report_default(CodeRtInstance *instance, int number, const char *particle,
                            const char *name, const CodeRtRule *rule, CodeRtValue found) {
    char room[CODE_RT_NUMBER_ROOM + 1];
    uint64_t bit = UINT64_C(1) << number % 64;
    if (instance->reported_fields & bit) return;
    if (code_rt_is_string(found) && code_rt_bytes(found, room).size == 0) return;
    instance->reported_fields |= bit;
    code_rt_warn("%s: %s: '%s' must be %s, but is %s; it takes its default, and from now on "
                 "without a warning",
                 instance->module->name, particle, name, rule->expected, describe(found, room));
}

void code_rt_blame(const char *module, const char *particle) {
    CodeRtValue cause = code_rt_take_pending();
    CodeRtText message;
    code_rt_view_text(&message, code_rt_slots(code_rt_as_object(cause))[CODE_RT_EXCEPTION_MESSAGE]);
    code_rt_state.pending = code_rt_exception(module, "%s: %s", particle, message.data);
    code_rt_release(cause);
}
