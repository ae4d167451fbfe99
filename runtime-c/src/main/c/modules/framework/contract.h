/* Expands a module's contract, <name>/<name>.def, into all of its C but the handlers. The loader
 * parses the same file, so a contract uses only this grammar and comments:
 *
 *   MODULE(name, PURE | IMPURE, "doc")
 *   PACKAGE("pkg-config name", "Debian package")      a system library that it needs
 *   USES("modules/<name>/file.c")                     a further unit to compile and link
 *   PARTICLE(Class, PURE | IMPURE | PUSHES, field..., answer, "doc")
 *   LIKE(Class, Other, "doc")                         the fields, effect and answer of Other
 *   RECORD(Class, part..., "doc")                     a particle that it pushes or nests
 *
 *   field   NEED(name, type)
 *           OPTIONAL(name, type)                      the handler also sees `has_<name>`
 *           DEFAULT(name, type, literal)              when absent
 *           LENIENT(name, type, literal)              when absent or not of the type, unless it is
 *                                                     an Array that was meant as bytes; in a
 *                                                     particle with effects, that draws a warning
 *   answer  RESULT(promise)                           <Class>Result { value }
 *           ANSWER(Class, part...)
 *           VARIES                                    the handler builds the whole answer
 *   part    PART(name, promise)
 *
 * Types are in fields.h. Promises are in the loader's Promise.java; C ignores them, but the
 * optimiser takes them as proved. Names have two characters or more.
 *
 * A module defines CODE_RT_MODULE as its name and CODE_RT_CONTRACT as "../<name>/<name>.def",
 * includes this file, and then writes for each particle
 *
 *   HANDLE(Class) { ... }
 *
 * which sees `self`, its struct Self; `in`, the checked fields; and `out`. It returns the answer's
 * one field, or REPLY(...) with all of them, or code_rt_fail(...). A record is built with
 * MAKE(Class, ...), which consumes the parts. The file ends with DEFINE_MODULE(...), given any of
 * CodeRtModule's members that the contract does not settle. All that exports:
 *
 *   code_rt_<name>_<Class>    the CodeRtParticleFunction of each particle
 *   code_rt_module_<name>     the module
 *   code_rt_direct_<name>     the same without `emit`, which would keep every particle linked */
#include "fields.h"

#pragma GCC visibility push(hidden)

typedef struct Self Self;

#define HANDLE(class_)                                                                             \
    static inline CodeRtValue handle_##class_(Self *self __attribute__((unused)),                  \
                                              const class_##Fields *in __attribute__((unused)),    \
                                              class_##Answer *out __attribute__((unused)))

#define REPLY(...) (*out = (__typeof__(*out)){__VA_ARGS__}, CODE_RT_ABSENT)
#define MAKE(class_, ...) make_##class_((class_##Parts){__VA_ARGS__})

#define CODE_RT_QUOTE(x) #x
#define CODE_RT_QUOTED(x) CODE_RT_QUOTE(x)
#define CODE_RT_PASTE(first, second) code_rt_##first##_##second
#define CODE_RT_EXPORT(first, second) CODE_RT_PASTE(first, second)

/* An ASCII String of two characters or more, to initialise a CodeRtStatic. */
#define CODE_RT_WORD(text)                                                                         \
    CODE_RT_STATIC_BOX(                                                                            \
        CODE_RT_TAG_LITERAL, (&(struct {                                                           \
            CodeRtString head;                                                                     \
            char bytes[(sizeof(text) + 7) / 8 * 8];                                                \
        }){{2, 0, sizeof(text) - 1, sizeof(text) - 1, (sizeof(text) + 7) / 8 * 8, 0, NULL},        \
                             text}))

#define PACKAGE(name, debian)
#define USES(unit)
#define NEED(name, type) ON_FIELD(name, #name, CODE_RT_TYPE_##type, CODE_RT_RULE_##type, need, )
#define OPTIONAL(name, type)                                                                       \
    ON_FIELD(name, #name, CODE_RT_TYPE_##type, CODE_RT_RULE_##type, optional, )
#define DEFAULT(name, type, v)                                                                     \
    ON_FIELD(name, #name, CODE_RT_TYPE_##type, CODE_RT_RULE_##type, strict, v)
#define LENIENT(name, type, v)                                                                     \
    ON_FIELD(name, #name, CODE_RT_TYPE_##type, CODE_RT_RULE_##type, lenient, v)

/* First pass: the structs that handlers see. */

enum { EFFECT_PURE, EFFECT_IMPURE, EFFECT_PUSHES };

#define MODULE(name, effect, doc) enum { MODULE_IS_PURE = EFFECT_##effect == EFFECT_PURE };
#define ON_FIELD(name, text, type, rule, presence, v)                                              \
    type name;                                                                                     \
    FLAG_##presence(name)
#define FLAG_need(name)
#define FLAG_optional(name) bool has_##name;
#define FLAG_strict(name)
#define FLAG_lenient(name)
#define PART(name, promise) CodeRtValue name;
#define RESULT(promise) CodeRtValue value;
#define ANSWER(class_, parts) parts
#define VARIES CodeRtValue whole;
#define PARTICLE(class_, effect, fields, answer, doc)                                              \
    typedef struct {                                                                               \
        fields char never_empty;                                                                   \
    } class_##Fields;                                                                              \
    typedef struct {                                                                               \
        answer                                                                                     \
    } class_##Answer;                                                                              \
    HANDLE(class_);
#define LIKE(class_, other, doc)                                                                   \
    typedef other##Fields class_##Fields;                                                          \
    typedef other##Answer class_##Answer;                                                          \
    HANDLE(class_);
#define RECORD(class_, parts, doc)                                                                 \
    typedef struct {                                                                               \
        parts                                                                                      \
    } class_##Parts;
#include CODE_RT_CONTRACT
#undef MODULE
#undef ON_FIELD
#undef PART
#undef RESULT
#undef ANSWER
#undef VARIES
#undef PARTICLE
#undef LIKE
#undef RECORD

/* Second pass: clearing the fields. gcc would clear a whole struct with a slow string instruction.
 */

#define MODULE(name, effect, doc)
#define ON_FIELD(name, text, type, rule, presence, v) in->name = (type){0};
#define PARTICLE(class_, effect, clears, answer, doc)                                              \
    CODE_RT_INLINE void clear_##class_##_fields(class_##Fields *in) {                              \
        (void)in;                                                                                  \
        clears                                                                                     \
    }
#define LIKE(class_, other, doc)
#define RECORD(class_, parts, doc)
#include CODE_RT_CONTRACT
#undef ON_FIELD
#undef PARTICLE

/* Third pass: freeing what the fields were read into. */

#define ON_FIELD(name, text, type, rule, presence, v) CODE_RT_DISCARD_FIELD(&in->name);
#define PARTICLE(class_, effect, discards, answer, doc)                                            \
    CODE_RT_INLINE void discard_##class_##_fields(class_##Fields *in) {                            \
        (void)in;                                                                                  \
        discards                                                                                   \
    }
#include CODE_RT_CONTRACT
#undef ON_FIELD
#undef PARTICLE
#undef LIKE

/* Fourth pass: the function of each particle, which checks its fields and calls the handler. */

#define null CODE_RT_NULL
#define ON_FIELD(name, text, type, rule, presence, v)                                              \
    {                                                                                              \
        static const CodeRtRule wanted = rule;                                                     \
        const char *key = text;                                                                    \
        CodeRtValue sent = *fields++;                                                              \
        bool fits = CODE_RT_READ_FIELD(&in->name, sent, wanted);                                   \
        CHECK_##presence(name, v) {                                                                \
            code_rt_refuse_field(key, &wanted, sent);                                              \
            return false;                                                                          \
        }                                                                                          \
    }
/* An absent field is a null field, so the two fail in the same words. */
#define CHECK_need(name, v)                                                                        \
    if (sent == CODE_RT_NULL) sent = CODE_RT_ABSENT;                                               \
    if (!fits)
#define CHECK_optional(name, v)                                                                    \
    in->has_##name = fits;                                                                         \
    if (!fits && sent != CODE_RT_ABSENT)
#define CHECK_strict(name, v)                                                                      \
    if (!fits) CODE_RT_DEFAULT_FIELD(&in->name, v);                                                \
    if (!fits && sent != CODE_RT_ABSENT)
#define CHECK_lenient(name, v)                                                                     \
    if (!fits) CODE_RT_DEFAULT_FIELD(&in->name, v);                                                \
    bool is_refused = !fits && wanted.takes_bytes && code_rt_is_array(sent);                       \
    if (!fits && !is_refused && has_effects && sent != CODE_RT_ABSENT && sent != CODE_RT_NULL)     \
        code_rt_report_default(instance, __COUNTER__, particle, key, &wanted, sent);               \
    if (is_refused)
#define LIKE(class_, other, doc)                                                                   \
    CodeRtParticleFunction CODE_RT_EXPORT(CODE_RT_MODULE, class_);                                 \
    bool CODE_RT_EXPORT(CODE_RT_MODULE, class_)(CodeRtInstance * instance,                         \
                                                const CodeRtValue *fields, CodeRtValue *answer) {  \
        class_##Fields in;                                                                         \
        clear_##other##_fields(&in);                                                               \
        class_##Answer out = {0};                                                                  \
        CodeRtValue result = CODE_RT_FAILED;                                                       \
        if (read_##other(instance, #class_, fields, &in))                                          \
            result = handle_##class_(instance ? instance->state : NULL, &in, &out);                \
        discard_##other##_fields(&in);                                                             \
        if (result == CODE_RT_FAILED) {                                                            \
            code_rt_blame(CODE_RT_QUOTED(CODE_RT_MODULE), #class_);                                \
            return false;                                                                          \
        }                                                                                          \
        if (result == CODE_RT_ABSENT)                                                              \
            memcpy(answer, &out, sizeof out);                                                      \
        else                                                                                       \
            answer[0] = result;                                                                    \
        return true;                                                                               \
    }
#define PARTICLE(class_, effect, checks, answer, doc)                                              \
    CODE_RT_INLINE bool read_##class_(CodeRtInstance *instance, const char *particle,              \
                                      const CodeRtValue *fields, class_##Fields *in) {             \
        const bool has_effects = EFFECT_##effect != EFFECT_PURE;                                   \
        (void)instance, (void)particle, (void)fields, (void)in, (void)has_effects;                 \
        checks return true;                                                                        \
    }                                                                                              \
    LIKE(class_, class_, )
#include CODE_RT_CONTRACT
#undef null
#undef ON_FIELD
#undef PARTICLE
#undef LIKE
#undef RECORD

/* Fifth pass: names, for dispatch by run-time class and for building records. Each list of keys
 * ends in a 0 that is not counted, since it may otherwise be empty. */

#define ON_FIELD(name, text, type, rule, presence, v) CODE_RT_WORD(text),
#define PART(name, promise) CODE_RT_WORD(#name),
#define RESULT(promise) CODE_RT_WORD("value"),
#define ANSWER(class_, parts) parts
#define VARIES
#define CLASS_OF_RESULT(promise) CLASS_NAMED_AFTER
#define CLASS_OF_ANSWER(class_, parts) CODE_RT_WORD(#class_) CLASS_GIVEN
#define CLASS_OF_VARIES 0 CLASS_GIVEN
#define CLASS_NAMED_AFTER(particle) CODE_RT_WORD(#particle "Result")
#define CLASS_GIVEN(particle)
#define RECORD_TYPE(name, class_word, keys)                                                        \
    _Static_assert(sizeof keys / sizeof *keys - 1 <= CODE_RT_MAX_FIELDS, "too many fields");       \
    static const CodeRtRecordType name = {class_word, CODE_RT_VALUES(keys),                        \
                                          sizeof keys / sizeof *keys - 1};
#define PARTICLE(class_, effect, fields, answer, doc)                                              \
    static const CodeRtStatic class_##_field_keys[] = {fields 0};                                  \
    static const CodeRtStatic class_##_answer_keys[] = {answer 0};                                 \
    RECORD_TYPE(class_##_answer, CLASS_OF_##answer(class_), class_##_answer_keys)                  \
    LIKE(class_, class_, )
#define LIKE(class_, other, doc)                                                                   \
    RECORD_TYPE(class_##_request, CODE_RT_WORD(#class_), other##_field_keys)
#define RECORD(class_, parts, doc)                                                                 \
    static const CodeRtStatic class_##_keys[] = {parts 0};                                         \
    RECORD_TYPE(class_##_record, CODE_RT_WORD(#class_), class_##_keys)                             \
    static CodeRtValue make_##class_(class_##Parts record) {                                       \
        CodeRtValue values[sizeof record / sizeof(CodeRtValue)];                                   \
        memcpy(values, &record, sizeof values);                                                    \
        return code_rt_record_take(&class_##_record, values);                                      \
    }
#include CODE_RT_CONTRACT
#undef PARTICLE
#undef LIKE
#undef RECORD

/* Last passes: the table, and whether any particle pushes. */

#define LIKE(class_, other, doc)                                                                   \
    {&class_##_request, &other##_answer, CODE_RT_EXPORT(CODE_RT_MODULE, class_)},
#define PARTICLE(class_, effect, fields, answer, doc) LIKE(class_, class_, )
#define RECORD(class_, parts, doc)
static const CodeRtParticle particle_table[] = {
#include CODE_RT_CONTRACT
};

#undef PARTICLE
#undef LIKE

#define PARTICLE(class_, effect, fields, answer, doc) || EFFECT_##effect == EFFECT_PUSHES
#define LIKE(class_, other, doc)
enum {
    MODULE_PUSHES = false
#include CODE_RT_CONTRACT
};

static CodeRtValue emit_particle(CodeRtInstance *instance, CodeRtValue particle) {
    size_t count = sizeof particle_table / sizeof *particle_table;
    return code_rt_dispatch_particle(instance, particle_table, count, particle);
}

extern const CodeRtModule CODE_RT_EXPORT(module, CODE_RT_MODULE),
    CODE_RT_EXPORT(direct, CODE_RT_MODULE);

#define DESCRIPTOR(kind, ...)                                                                      \
    const CodeRtModule CODE_RT_EXPORT(kind,                                                        \
                                      CODE_RT_MODULE) = {.name = CODE_RT_QUOTED(CODE_RT_MODULE),   \
                                                         .pure = MODULE_IS_PURE,                   \
                                                         .pushes = MODULE_PUSHES,                  \
                                                         __VA_ARGS__}
#define DEFINE_MODULE(...)                                                                         \
    DESCRIPTOR(direct, __VA_ARGS__);                                                               \
    DESCRIPTOR(module, .emit = emit_particle, __VA_ARGS__)

#pragma GCC visibility pop
