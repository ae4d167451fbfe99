/* Arrays whose elements are records of one shape, held inline as C structs. The compiler chooses
 * the packings, and hot code reads and writes their fields directly.
 *
 * Everything else borrows an element as an ordinary Object, which is made for the purpose. It lasts
 * only until CODE_RT_UNPACKED more elements have been borrowed, unless it is retained. */
#ifndef CODE_RT_PACKING_H
#define CODE_RT_PACKING_H

#include "object.h"

#define CODE_RT_UNPACKED 4
#define CODE_RT_MOST_PACKED_FIELDS 8

typedef struct CodeRtPacking {
    CodeRtShape *shape;
    uint32_t size; /* of an element */
    /* One for each slot but the class. A boxed field holds only values that are not counted. */
    struct {
        uint8_t layout, offset;
    } fields[CODE_RT_MOST_PACKED_FIELDS];
} CodeRtPacking;

#endif
