/* What the test modules and hosts share. It stands on the header's layout alone. */
#ifndef FIELDS_H
#define FIELDS_H

#include "code_abi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(2)))

typedef union Slot {
    CodeValue value;
    char bytes[CODE_VALUE_SLOT_SIZE];
} Slot;

static inline const CodeValue *field(const CodeValue *object, const char *name) {
    static const CodeValue null = {.tag = CODE_NULL};
    for (long long i = 0; object->tag == CODE_OBJECT && i < object->len; i++)
        if (strcmp(object->keys[i], name) == 0) return code_slot_at(object->items, i);
    return &null;
}

static inline int is_text(const CodeValue *v, const char *text) {
    return v->tag == CODE_STR && strcmp(v->str, text) == 0;
}

static inline int is_class(const CodeValue *particle, const char *name) {
    return is_text(field(particle, "_class"), name);
}

/* Values that own nothing. Those with parts last until the end of the enclosing block. */
#define NUMBER(n) ((CodeValue){.tag = CODE_NUMBER, .number = (n)})
#define TEXT(s) ((CodeValue){.tag = CODE_STR, .str = (s)})
#define NOTHING ((CodeValue){.tag = CODE_NULL})
#define PARTICLE(class_name, key, value)                                                           \
    ((CodeValue){.tag = CODE_OBJECT,                                                               \
                 .len = 2,                                                                         \
                 .keys = (const char *[]){"_class", key},                                          \
                 .items = (Slot[]){{TEXT(class_name)}, {value}}})

#endif
