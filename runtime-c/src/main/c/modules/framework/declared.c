/* Calling a C module by its contract. */
#include "declared.h"

#include "../support/sequences.h"

#include <math.h>

/* ---- The question */

/* Overwrites *out with what the module is to see for a field. It may fail. */
static bool encode_field(CodeValue *out, const CodeRtDeclaredField *field, CodeRtValue sent) {
    if (field->fits(sent, &field->rule)) return code_rt_wire_encode(out, sent);
    if (field->presence == CODE_RT_NEED && sent == CODE_RT_NULL) sent = CODE_RT_ABSENT;
    bool excused = field->presence == CODE_RT_LENIENT
                       ? !(field->rule.takes_bytes && code_rt_is_array(sent))
                       : field->presence != CODE_RT_NEED && sent == CODE_RT_ABSENT;
    if (!excused) code_rt_refuse_field(field->name, &field->rule, sent);
    *out = field->fallback;
    return excused;
}

/* Writes *question, which is zeroed, with the fields in the contract's order. */
static bool encode_question(CodeValue *question, const CodeRtDeclaredParticle *particle,
                            const CodeRtValue *sent) {
    const char *keys[CODE_RT_MAX_DECLARED_FIELDS + 1];
    _Alignas(CodeValue) char slots[(CODE_RT_MAX_DECLARED_FIELDS + 1) * CODE_VALUE_SLOT_SIZE];
    keys[0] = "_class";
    *code_slot_at(slots, 0) = (CodeValue){.tag = CODE_STR, .str = particle->name};
    long long count = 1;
    bool whole = true;
    for (const CodeRtDeclaredField *field = particle->fields; whole && field->name;
         field++, sent++) {
        if (field->presence == CODE_RT_OPTIONAL && *sent == CODE_RT_ABSENT) continue;
        keys[count] = field->name;
        whole = encode_field(code_slot_at(slots, count), field, *sent);
        count += whole;
    }
    if (whole) code_object(question, keys, slots, count);
    while (--count > 0)
        if (code_slot_at(slots, count)->heap) code_release(code_slot_at(slots, count));
    return whole;
}

/* ---- The answer */

static bool keeps(CodeRtValue *v, const CodeRtPromise *promise);

static bool elements_keep(CodeRtArray *array, const CodeRtPromise *promise) {
    for (uint32_t i = 0; promise->kind != CODE_RT_PROMISE_ANY && i < array->length; i++) {
        CodeRtValue copy = code_rt_element_borrow(array, i);
        bool is_boxed = array->layout == CODE_RT_LAYOUT_BOXED;
        if (!keeps(is_boxed ? (CodeRtValue *)array->items + i : &copy, promise)) return false;
        if (array->layout == CODE_RT_LAYOUT_NUMBER)
            ((double *)array->items)[i] = code_rt_as_number(copy);
    }
    return true;
}

/* Whether *v, which has just been decoded, is as promised. A -0 that should not be becomes 0. The
 * recursion is no deeper than the contract's own text. */
static bool keeps(CodeRtValue *v, const CodeRtPromise *promise) {
    double n = code_rt_as_number(*v); /* a NaN if it is no Number */
    switch (promise->kind) {
    case CODE_RT_PROMISE_ANY:
        return true;
    case CODE_RT_PROMISE_NULL:
        return *v == CODE_RT_NULL;
    case CODE_RT_PROMISE_BOOLEAN:
        return code_rt_is_boolean(*v);
    case CODE_RT_PROMISE_NUMBER:
        return code_rt_is_number(*v);
    case CODE_RT_PROMISE_STRING:
        return code_rt_is_string(*v);
    case CODE_RT_PROMISE_OBJECT:
        return code_rt_is_object(*v);
    case CODE_RT_PROMISE_EITHER:
        return keeps(v, promise->first) || keeps(v, promise->second);
    case CODE_RT_PROMISE_ARRAY_OF:
        return code_rt_is_array(*v) && elements_keep(code_rt_as_array(*v), promise->first);
    case CODE_RT_PROMISE_WHOLE:
        if (!(n >= promise->least && n <= promise->most && n == (double)(int64_t)n)) return false;
        break;
    case CODE_RT_PROMISE_FINITE:
        if (!isfinite(n)) return false;
        break;
    }
    *v = code_rt_number(n + 0.0);
    return true;
}

/* A field of an answer, which may be malformed; or NULL. */
static const CodeValue *part_named(const CodeValue *reply, const char *name) {
    bool readable = reply->tag == CODE_OBJECT && reply->keys && reply->items;
    for (long long i = 0; readable && i < reply->len; i++)
        if (reply->keys[i] && strcmp(reply->keys[i], name) == 0)
            return code_slot_at(reply->items, i);
    return NULL;
}

static const char *text_named(const CodeValue *reply, const char *name) {
    const CodeValue *part = part_named(reply, name);
    return part && part->tag == CODE_STR && part->str ? part->str : "";
}

static bool decode_part(CodeRtValue *out, const CodeValue *reply, const CodeRtDeclaredPart *part) {
    const CodeValue *wire = part_named(reply, part->name);
    *out = wire ? code_rt_wire_decode(wire) : CODE_RT_NULL;
    if (*out == CODE_RT_FAILED) return false;
    if (keeps(out, part->promise)) return true;
    code_rt_release(*out);
    code_rt_fail("the module broke its contract: '%s' must be %s", part->name, part->expected);
    return false;
}

static bool decode_answer(CodeRtValue *answer, const CodeValue *reply,
                          const CodeRtDeclaredParticle *particle) {
    const char *class_name = text_named(reply, "_class");
    if (strcmp(class_name, "Exception") == 0) {
        code_rt_fail("%s", text_named(reply, "message"));
        return false;
    }
    if (!particle->answer) return (*answer = code_rt_wire_decode(reply)) != CODE_RT_FAILED;
    if (strcmp(class_name, particle->answer) != 0) {
        code_rt_fail("the module broke its contract: it did not answer %s", particle->answer);
        return false;
    }
    for (size_t i = 0; particle->parts[i].name; i++) {
        if (decode_part(&answer[i], reply, &particle->parts[i])) continue;
        while (i > 0) code_rt_release(answer[--i]);
        return false;
    }
    return true;
}

/* ---- The call */

/* The answer may borrow from the question, which therefore goes last. */
bool code_rt_declared_call(const CodeRtDeclaredModule *module,
                           const CodeRtDeclaredParticle *particle, const CodeRtValue *fields,
                           CodeRtValue *answer) {
    CodeValue question = {0}, reply = {0};
    bool answered = encode_question(&question, particle, fields);
    if (answered) {
        code_rt_wire_dispatch(module->row, &reply, &question);
        answered = decode_answer(answer, &reply, particle);
        code_release(&reply);
        code_release(&question);
    }
    if (!answered) code_rt_blame(module->name, particle->name);
    return answered;
}

/* Consumes the parts. */
static CodeRtValue answer_of(const CodeRtDeclaredParticle *particle, const CodeRtValue *parts) {
    CodeRtBuilder builder;
    code_rt_builder_start(&builder);
    code_rt_builder_push(&builder, code_rt_class_key);
    code_rt_push_name(&builder, particle->answer);
    for (size_t i = 0; particle->parts[i].name; i++) {
        code_rt_push_name(&builder, particle->parts[i].name);
        code_rt_builder_push(&builder, parts[i]);
    }
    code_rt_builder_end_object(&builder, 0, CODE_RT_REPEATS_KEPT);
    return code_rt_builder_finish(&builder);
}

CodeRtValue code_rt_declared_emit(const CodeRtDeclaredModule *module, CodeRtValue particle) {
    CodeRtValue class_name = code_rt_class_borrow(particle);
    if (!code_rt_is_string(class_name)) return CODE_RT_NULL;
    CodeRtText name;
    code_rt_view_text(&name, class_name);
    const CodeRtDeclaredParticle *known = module->particles;
    while (known->name && (strlen(known->name) != name.size || strcmp(known->name, name.data)))
        known++;
    if (!known->name) return CODE_RT_NULL;

    CodeRtValue fields[CODE_RT_MAX_DECLARED_FIELDS], answer[CODE_RT_MAX_DECLARED_FIELDS];
    for (size_t i = 0; known->fields[i].name; i++)
        fields[i] = code_rt_get_borrow(particle, known->fields[i].name);
    if (!code_rt_declared_call(module, known, fields, answer)) return code_rt_take_pending();
    return known->answer ? answer_of(known, answer) : answer[0];
}
