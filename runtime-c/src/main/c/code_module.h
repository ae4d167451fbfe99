/* Helpers for writing a module in C or C++. A whole module can be:
 *
 *     #include "code_module.h"
 *     #include <math.h>
 *
 *     static void hypotenuse(CodeValue *out, const CodeValue *particle) {
 *         double a = code_get_number(particle, "a", 0), b = code_get_number(particle, "b", 0);
 *         code_result(out, "Length");
 *         code_set_number(out, "value", hypot(a, b));
 *     }
 *
 *     CODE_MODULE({"Hypotenuse", hypotenuse})
 *
 * Everything here is static, and compiles with any edition of code_abi.h. */
#ifndef CODE_MODULE_H
#define CODE_MODULE_H

#include "code_abi.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* ---- Reading. These accept any value, NULL too, and cannot fail. */

/* The first field with this name, or NULL. It lives as long as the object. */
static inline const CodeValue *code_get(const CodeValue *object, const char *name) {
    if (!object || object->tag != CODE_OBJECT) return NULL;
    for (long long i = 0; i < object->len; i++)
        if (strcmp(object->keys[i], name) == 0) return code_slot_at(object->items, i);
    return NULL;
}

/* Each gives `otherwise` for a field that is missing or of another kind. */
static inline double code_get_number(const CodeValue *object, const char *name, double otherwise) {
    const CodeValue *field = code_get(object, name);
    return field && field->tag == CODE_NUMBER ? field->number : otherwise;
}

static inline const char *code_get_text(const CodeValue *object, const char *name,
                                        const char *otherwise) {
    const CodeValue *field = code_get(object, name);
    return field && field->tag == CODE_STR ? field->str : otherwise;
}

static inline bool code_get_bool(const CodeValue *object, const char *name, bool otherwise) {
    const CodeValue *field = code_get(object, name);
    return field && field->tag == CODE_BOOL ? field->boolean != 0 : otherwise;
}

/* ---- Building an answer: code_result, then a code_set function for each field. Names and text are
 * copied. Each call rebuilds the object, so for many fields use code_object. */

/* Sets a field, retaining the value. If *out is not an Object it becomes one. */
static inline void code_set(CodeValue *out, const char *name, const CodeValue *value) {
    long long count = out->tag == CODE_OBJECT ? out->len : 0, place = count;
    void *slots = malloc((size_t)(count + 1) * (CODE_VALUE_SLOT_SIZE + sizeof(char *)));
    if (!slots) code_runtime_error("out of memory");
    const char **keys = (const char **)(void *)code_slot_at(slots, count + 1);
    for (long long i = count - 1; i >= 0; i--) {
        keys[i] = out->keys[i];
        *code_slot_at(slots, i) = *code_slot_at(out->items, i);
        if (strcmp(keys[i], name) == 0) place = i;
    }
    keys[place] = name;
    *code_slot_at(slots, place) = *value;
    code_object(out, keys, slots, count + (place == count));
    free(slots);
}

static inline CodeValue code_zero(void) {
    CodeValue zero;
    memset(&zero, 0, sizeof zero);
    return zero;
}

static inline void code_set_number(CodeValue *out, const char *name, double number) {
    CodeValue value = code_zero();
    code_number(&value, number);
    code_set(out, name, &value);
}

static inline void code_set_bool(CodeValue *out, const char *name, bool truth) {
    CodeValue value = code_zero();
    code_bool(&value, truth);
    code_set(out, name, &value);
}

/* NULL text sets the field to null. */
static inline void code_set_text(CodeValue *out, const char *name, const char *text) {
    CodeValue value = code_zero();
    code_null(&value);
    if (text) code_str_owned(&value, text);
    code_set(out, name, &value);
    code_release(&value);
}

/* Makes *out, which is zeroed or valid, a particle of this class with no other field. */
static inline void code_result(CodeValue *out, const char *class_name) {
    CodeValue result = code_zero();
    code_set_text(&result, "_class", class_name);
    code_release(out);
    *out = result;
}

/* ---- Building an Array in the block that it keeps, in amortised constant time for an element:
 *
 *     CodeArrayBuilder squares = code_array_start(0);
 *     for (int i = 0; i < 10; i++) code_number(code_array_add(&squares), i * i);
 *     code_set_array(out, "squares", &squares); */

/* The first edition of code_abi.h, which is for C alone, lacks this. */
#ifndef __cplusplus
void code_array_reserve(CodeValue *array, long long room);
#endif

typedef struct CodeArrayBuilder {
    CodeValue array; /* valid all along: release it to give up */
    long long room;
} CodeArrayBuilder;

/* `expected` is how many elements there will probably be, or 0. */
static inline CodeArrayBuilder code_array_start(long long expected) {
    CodeArrayBuilder builder = {code_zero(), expected > 0 ? expected : 0};
    builder.array.tag = CODE_ARRAY;
    if (builder.room) code_array_reserve(&builder.array, builder.room);
    return builder;
}

/* A new last element, which is the Number 0 until it is written. It moves at the next call. */
static inline CodeValue *code_array_add(CodeArrayBuilder *builder) {
    if (builder->array.len == builder->room)
        code_array_reserve(&builder->array, builder->room = 2 * builder->room + 8);
    CodeValue *slot = code_slot_at(builder->array.items, builder->array.len++);
    *slot = code_zero();
    return slot;
}

/* Each hands the Array over, and leaves the builder empty. */
static inline void code_array_finish(CodeValue *out, CodeArrayBuilder *builder) {
    code_release(out);
    *out = builder->array;
    *builder = code_array_start(0);
}

static inline void code_set_array(CodeValue *out, const char *name, CodeArrayBuilder *builder) {
    code_set(out, name, &builder->array);
    code_release(&builder->array);
    *builder = code_array_start(0);
}

/* ---- Bytes, which cross as an Array of whole Numbers from 0 to 255. */

/* A copy of a field that is bytes, or of the UTF-8 of one that is a String, for the caller to free.
 * It is NULL, and *size is 0, for a field that is missing or anything else. */
static inline unsigned char *code_get_bytes(const CodeValue *object, const char *name,
                                            size_t *size) {
    const CodeValue *field = code_get(object, name);
    *size = 0;
    if (!field || (field->tag != CODE_STR && field->tag != CODE_ARRAY)) return NULL;
    size_t count = field->tag == CODE_STR ? strlen(field->str) : (size_t)field->len;
    unsigned char *bytes = (unsigned char *)malloc(count + 1);
    if (!bytes) code_runtime_error("out of memory");
    if (field->tag == CODE_STR) memcpy(bytes, field->str, count);
    for (size_t i = 0; field->tag == CODE_ARRAY && i < count; i++) {
        const CodeValue *item = code_slot_at(field->items, (long long)i);
        if (item->tag != CODE_NUMBER || !(item->number >= 0 && item->number <= 255) ||
            (bytes[i] = (unsigned char)item->number) != item->number) {
            free(bytes);
            return NULL;
        }
    }
    *size = count;
    return bytes;
}

static inline void code_set_bytes(CodeValue *out, const char *name, const void *bytes,
                                  size_t size) {
    CodeArrayBuilder builder = code_array_start((long long)size);
    for (size_t i = 0; i < size; i++)
        code_array_add(&builder)->number = ((const unsigned char *)bytes)[i];
    code_set_array(out, name, &builder);
}

/* ---- Handles, by which a program holds a C pointer as a Number. A table starts zeroed, as a
 * static one does, and is for one thread at a time. It never gives the same Number twice, so a
 * stale or invented handle finds NULL. Use a table for each type of pointer. */

typedef struct CodeHandle {
    double number;
    void *pointer; /* NULL once removed */
} CodeHandle;

typedef struct CodeHandles {
    CodeHandle *entries; /* in order of number */
    size_t size, capacity, live;
} CodeHandles;

/* The handle for a pointer: a whole Number from 1 up, or 0 for NULL. */
static inline double code_handle_new(CodeHandles *table, void *pointer) {
    /* Shared by this file's tables, so that a handle from one finds nothing in another. */
    static long long last;
    if (!pointer) return 0;
    if (table->size == table->capacity) {
        size_t kept = 0;
        for (size_t i = 0; i < table->size; i++)
            if (table->entries[i].pointer) table->entries[kept++] = table->entries[i];
        table->size = kept;
        table->capacity = 2 * kept + 8;
        table->entries =
            (CodeHandle *)realloc(table->entries, table->capacity * sizeof(CodeHandle));
        if (!table->entries) code_runtime_error("out of memory");
    }
    CodeHandle *entry = &table->entries[table->size++];
    entry->number = (double)__atomic_add_fetch(&last, 1, __ATOMIC_RELAXED);
    entry->pointer = pointer;
    table->live++;
    return entry->number;
}

static inline CodeHandle *code_handle_find(const CodeHandles *table, double handle) {
    for (size_t low = 0, high = table->size; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (table->entries[middle].number == handle) return &table->entries[middle];
        if (table->entries[middle].number < handle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

/* The pointer behind a handle, or NULL. */
static inline void *code_handle_get(const CodeHandles *table, double handle) {
    const CodeHandle *entry = code_handle_find(table, handle);
    return entry ? entry->pointer : NULL;
}

/* The same, and the handle is no longer valid. An empty table holds no memory. */
static inline void *code_handle_remove(CodeHandles *table, double handle) {
    CodeHandle *entry = code_handle_find(table, handle);
    void *pointer = entry ? entry->pointer : NULL;
    if (!pointer) return NULL;
    entry->pointer = NULL;
    if (--table->live == 0) {
        free(table->entries);
        memset(table, 0, sizeof *table);
    }
    return pointer;
}

/* ---- The module's entry points. */

/* The function for one class. *out is null when it is called. */
typedef struct CodeHandler {
    const char *class_name;
    void (*function)(CodeValue *out, const CodeValue *particle);
} CodeHandler;

static inline void code_dispatch_table(const CodeHandler *table, size_t count, CodeValue *out,
                                       const CodeValue *particle) {
    const char *class_name = code_get_text(particle, "_class", NULL);
    code_null(out);
    for (size_t i = 0; class_name && i < count; i++) {
        if (strcmp(class_name, table[i].class_name) != 0) continue;
        table[i].function(out, particle);
        return;
    }
}

/* An archive's entry points need a prefix: compile it with -DCODE_MODULE_PREFIX=geo. */
#ifdef CODE_MODULE_PREFIX
#define CODE_MODULE_JOIN(prefix, name) prefix##_##name
#define CODE_MODULE_EXPAND(prefix, name) CODE_MODULE_JOIN(prefix, name)
#define CODE_MODULE_ENTRY(name) CODE_MODULE_EXPAND(CODE_MODULE_PREFIX, name)
#else
#define CODE_MODULE_ENTRY(name) name
#endif

#ifdef __cplusplus
#define CODE_MODULE_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define CODE_MODULE_EXPORT __attribute__((visibility("default")))
#endif

/* Defines abi_version and dispatch from a list of {"Class", function}. Other classes answer null.
 */
#define CODE_MODULE(...)                                                                           \
    CODE_MODULE_EXPORT uint32_t CODE_MODULE_ENTRY(code_module_abi_version)(void) {                 \
        return CODE_ABI_VERSION;                                                                   \
    }                                                                                              \
    CODE_MODULE_EXPORT void CODE_MODULE_ENTRY(code_module_dispatch)(CodeValue * out,               \
                                                                    const CodeValue *particle) {   \
        static const CodeHandler code_handlers[] = {__VA_ARGS__};                                  \
        code_dispatch_table(code_handlers, sizeof code_handlers / sizeof *code_handlers, out,      \
                            particle);                                                             \
    }

#endif
