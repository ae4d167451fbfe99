/* Wire values to the runtime's. Containers are made top down, since the wire gives their sizes.
 * Arrays get their narrowest layout, and objects a compiled shape where the program has one. */
#include "links.h"

/* Keys and classes are short, so this beats a call to strcmp. */
static inline bool string_matches(CodeRtValue string, const char *text) {
    if (code_rt_is_char(string)) {
        if (string < CODE_RT_CHAR(0x80))
            return text[0] && string == CODE_RT_CHAR((unsigned char)text[0]) && !text[1];
        char spare[8];
        return strcmp(code_rt_bytes(string, spare).data, text) == 0;
    }
    CodeRtString *s = code_rt_as_string(string);
    const char *bytes = code_rt_string_bytes(s);
    for (uint32_t i = 0; i < s->size; i++)
        if (text[i] != bytes[i] || !text[i]) return false;
    return !text[s->size];
}

static bool string_is(CodeRtValue v, const char *text) {
    return code_rt_is_string(v) && string_matches(v, text);
}

static CodeRtValue string_of(const char *text) {
    return code_rt_key(text, strlen(text));
}

static CodeRtValue record_take(const char *const *keys, const CodeRtValue *values, size_t count) {
    CodeRtValue names[8];
    for (size_t i = 0; i < count; i++) names[i] = string_of(keys[i]);
    CodeRtShape *shape = code_rt_shape_for(names, count, values[0]);
    CodeRtObject *object = code_rt_object_in_shape_take(values, shape);
    code_rt_shape_release(shape);
    for (size_t i = 0; i < count; i++) code_rt_drop(names[i]);
    return code_rt_box_object(object);
}

static void forget_shape(KnownShape *known) {
    if (!known->shape) return;
    code_rt_shape_release(known->shape);
    code_rt_release(known->class_name);
    known->shape = NULL;
}

static void wire_forget_shapes(void) {
    for (size_t i = 0; i < KNOWN_SHAPES; i++) forget_shape(&links.known_shapes[i]);
}

/* The text of a leading `_class`, or NULL. */
static inline const char *leading_class(const CodeValue *object) {
    const CodeValue *first = object->items;
    if (object->len == 0 || first->tag != CODE_STR || object->keys[0][0] != '_') return NULL;
    return strcmp(object->keys[0], "_class") == 0 ? first->str : NULL;
}

static inline bool is_known_as(const KnownShape *known, const CodeValue *object,
                               const char *class_name) {
    const CodeRtShape *shape = known->shape;
    if (!shape || shape->size != object->len) return false;
    if ((class_name != NULL) != (known->class_name != CODE_RT_ABSENT)) return false;
    if (class_name && !string_matches(known->class_name, class_name)) return false;
    for (uint32_t i = class_name != NULL; i < shape->size; i++)
        if (!string_matches(shape->keys[i], object->keys[i])) return false;
    return true;
}

/* A key or a class from native code. */
static CodeRtValue decode_name(const char *text) {
    size_t size = strlen(text), valid = code_rt_utf8_valid_prefix(text, size);
    if (valid < size)
        code_rt_report_mending(&links.mended, "byte %zu of a key or a class from native code",
                               valid);
    return code_rt_key(text, size);
}

/* The program's own String for a class that it handles, which dispatch then finds at once. */
static CodeRtValue class_of(const char *text) {
    CodeRtValue name = decode_name(text);
    int32_t handler = code_rt_handler_named(name);
    if (handler == CODE_RT_NO_HANDLER) return name;
    code_rt_release(name);
    return code_rt_program.handlers[handler];
}

static CODE_RT_COLD bool learn_shape(KnownShape *known, const CodeValue *object,
                                     const char *class_name) {
    size_t count = (size_t)object->len, made = 0;
    CodeRtValue *keys = code_rt_calloc(count + 1, sizeof *keys);
    while (made < count && (keys[made] = decode_name(object->keys[made])) != CODE_RT_FAILED) made++;
    CodeRtValue name = made < count ? CODE_RT_FAILED
                       : class_name ? class_of(class_name)
                                    : CODE_RT_ABSENT;
    if (name != CODE_RT_FAILED) {
        forget_shape(known);
        *known = (KnownShape){code_rt_shape_for(keys, count, name), name};
    }
    while (made > 0) code_rt_release(keys[--made]);
    free(keys);
    return name != CODE_RT_FAILED;
}

/* The place in the cache for an object like this one. */
static inline KnownShape *known_shape_for(const CodeValue *object, const char *class_name) {
    size_t hash = (size_t)object->len;
    const char *text = class_name ? class_name : object->len ? object->keys[object->len - 1] : "";
    while (*text) hash = hash * 31 + (unsigned char)*text++;
    return &links.known_shapes[hash % KNOWN_SHAPES];
}

static CodeRtValue wire_decode_text(const char *text) {
    size_t size = strlen(text), valid = code_rt_utf8_valid_prefix(text, size);
    if (CODE_RT_LIKELY(valid == size)) return code_rt_string(text, size);
    code_rt_report_mending(&links.mended, "byte %zu of a string from native code", valid);
    return code_rt_string_lossy(text, size);
}

/* A flawless scalar. */
static inline CodeRtValue decode_scalar(const CodeValue *v) {
    if (v->tag == CODE_NUMBER) return code_rt_foreign_number(v->number);
    if (v->tag == CODE_STR) return wire_decode_text(v->str);
    return v->tag == CODE_BOOL ? code_rt_boolean(v->boolean != 0) : CODE_RT_NULL;
}

/* Starts an object with its class and leading Numbers, which *next counts. The rest are null. */
static inline CodeRtValue start_object(const CodeValue *v, long long *next) {
    /* A larger object is a table rather than a record, and its keys will not come again. */
    enum { LARGEST_KEPT = 64 };
    const char *class_name = leading_class(v);
    KnownShape *known = known_shape_for(v, class_name);
    if (!is_known_as(known, v, class_name) && !learn_shape(known, v, class_name))
        return CODE_RT_FAILED;
    uint32_t size = (uint32_t)v->len;
    CodeRtObject *object = code_rt_record_new(code_rt_shape_retain(known->shape), size);
    CodeRtValue *slots = code_rt_slots(object);
    uint32_t i = 0;
    if (class_name) slots[i++] = code_rt_retain(known->class_name);
    for (const CodeValue *item; i < size && (item = code_slot_at(v->items, i))->tag == CODE_NUMBER;)
        slots[i++] = code_rt_foreign_number(item->number);
    *next = i;
    while (i < size) slots[i++] = CODE_RT_NULL;
    if (size > LARGEST_KEPT) forget_shape(known);
    return code_rt_box_object(object);
}

static inline bool is_int32(double n) {
    return n >= INT32_MIN && n <= INT32_MAX &&
           code_rt_number((double)(int32_t)n) == code_rt_number(n);
}

/* Starts an array with its leading Numbers, which *next counts. */
static CodeRtValue start_array(const CodeValue *v, long long *next) {
    long long count = 0;
    const CodeValue *item = v->items;
    bool numbers = v->len > 0 && item->tag == CODE_NUMBER;
    CodeRtLayout layout = v->len == 0              ? CODE_RT_LAYOUT_NONE
                          : item->tag == CODE_BOOL ? CODE_RT_LAYOUT_BOOLEAN
                          : !numbers               ? CODE_RT_LAYOUT_BOXED
                          : is_int32(item->number) ? CODE_RT_LAYOUT_INT32
                                                   : CODE_RT_LAYOUT_NUMBER;
    CodeRtArray *array = code_rt_array_new(layout, (size_t)v->len);
    if (layout == CODE_RT_LAYOUT_INT32) {
        int32_t *whole = array->items;
        for (; count < v->len; count++) {
            item = code_slot_at(v->items, count);
            if (item->tag != CODE_NUMBER || !is_int32(item->number)) break;
            whole[count] = (int32_t)item->number;
        }
        array->length = (uint32_t)count;
        if (count < v->len && item->tag == CODE_NUMBER) {
            CodeRtArray *wider = code_rt_array_new(CODE_RT_LAYOUT_NUMBER, (size_t)v->len);
            for (long long i = 0; i < count; i++) ((double *)wider->items)[i] = whole[i];
            code_rt_release(code_rt_box_array(array));
            array = wider;
        }
    }
    if (array->layout == CODE_RT_LAYOUT_NUMBER) {
        double *items = array->items;
        for (; count < v->len && (item = code_slot_at(v->items, count))->tag == CODE_NUMBER;
             count++)
            items[count] = code_rt_as_number(code_rt_foreign_number(item->number));
        array->length = (uint32_t)count;
    }
    *next = count;
    return code_rt_box_array(array);
}

/* Gives a container the part that the walk has just passed. It consumes the part. */
static inline void add_part(CodeAbiFrame *frame, CodeRtValue part) {
    CodeRtValue container = frame->partner.word;
    if (code_rt_is_object(container)) {
        code_rt_slots(code_rt_as_object(container))[frame->next - 1] = part;
    } else {
        frame->partner.word =
            code_rt_box_array(code_rt_array_push_take(code_rt_as_array(container), part));
    }
}

/* Returns the whole value; or, having entered a container that has parts to come, CODE_RT_ABSENT.
 */
static inline CodeRtValue decode_one(CodeAbiWalk *walk, const CodeValue *v, Loans *loans) {
    if (v->tag == CODE_NUMBER) return code_rt_foreign_number(v->number);
    const char *flaw = code_abi_flaw(walk, v);
    if (CODE_RT_UNLIKELY(flaw)) return code_rt_fail(CODE_ABI_MALFORMED, flaw);
    if (!code_abi_is_container(v)) return decode_scalar(v);
    if (v->len > CODE_RT_MAX_ELEMENTS) return code_rt_fail_too_many();
    if (ENTRY_IS_LIBRARY && loans && walk->depth == 1 &&
        code_rt_is_object(walk->frames->partner.word)) {
        CodeRtValue lent = loans_take_up(loans, code_rt_as_object(walk->frames->partner.word),
                                         walk->frames->next - 1, v);
        if (lent != CODE_RT_ABSENT) return lent;
    }
    long long next = 0;
    CodeRtValue container = v->tag == CODE_ARRAY ? start_array(v, &next) : start_object(v, &next);
    if (container == CODE_RT_FAILED || next == v->len) return container;
    CodeAbiFrame *frame = code_abi_walk_enter(walk, v);
    frame->next = next;
    frame->partner.word = container;
    return CODE_RT_ABSENT;
}

static CodeRtValue wire_decode_lent(const CodeValue *v, Loans *loans) {
    CodeAbiWalk walk;
    code_abi_walk_start(&walk);
    CodeRtValue value = CODE_RT_ABSENT;
    for (CodeAbiFrame *frame;;) {
        if (v) value = decode_one(&walk, v, loans);
        if (!(frame = code_abi_walk_top(&walk)) || value == CODE_RT_FAILED) break;
        if (value != CODE_RT_ABSENT) add_part(frame, value);
        v = frame->next < frame->container->len ? code_abi_walk_next(frame) : NULL;
        if (!v) value = walk.frames[--walk.depth].partner.word;
    }
    while (walk.depth > 0) code_rt_drop(walk.frames[--walk.depth].partner.word);
    code_abi_walk_end(&walk);
    return value;
}

static CodeRtValue wire_decode(const CodeValue *v) {
    return wire_decode_lent(v, NULL);
}

static CodeRtValue wire_decode_answer(const CodeValue *v) {
    CodeRtValue value = wire_decode(v);
    return value == CODE_RT_FAILED ? code_rt_take_pending() : value;
}
