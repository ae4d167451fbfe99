/* What the parts of core share with each other and with nothing else. */
#ifndef CODE_RT_PRIVATE_H
#define CODE_RT_PRIVATE_H

#include "core.h"

#include <stdlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "text is read a word at a time");

__extension__ typedef unsigned __int128 CodeRtWide;

#define CODE_RT_COUNT_OF(array) (sizeof(array) / sizeof *(array))
/* A word with `byte` in each of its bytes. */
#define CODE_RT_BYTES(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Above CODE_RT_SMALL_BLOCK, blocks up to this size have the size classes of memory.c. */
enum { CLASSED_DOUBLINGS = 5, LARGEST_CLASSED_BLOCK = CODE_RT_SMALL_BLOCK << CLASSED_DOUBLINGS };

typedef struct CodeRtPointers {
    const void **items;
    size_t size, capacity;
} CodeRtPointers;

/* An emit that an Exception came back through. */
typedef struct CodeRtPassage {
    const CodeRtSite *site;
    uint32_t times;
} CodeRtPassage;

typedef struct CodeRtReturnTrace {
    size_t number; /* how many began before it */
    const CodeRtSite *origin;
    bool is_assertion;
    CodeRtBuffer operands[2]; /* of a failed comparison, as text */
    uint32_t emit_count, omitted;
    CodeRtPassage emits[16];
} CodeRtReturnTrace;

/* An edit that shadow.c has logged: a position in an Array, or a key that was set or DELETED. */
enum { DELETED = -1 };

typedef struct LogEntry {
    CodeRtValue key;
    int64_t position;
} LogEntry;

/* Two versions of a container. The newer is the older after the edits; it is 0 during one. */
typedef struct Pair {
    CodeRtValue older, newer;
    struct {
        LogEntry *entries;
        size_t size, capacity;
    } log;
    /* Arrays are alike in their first `head` elements, but for those logged, and their last `tail`.
     */
    uint32_t head, tail;
    uint32_t edits;
    uint64_t last_use;
    bool is_unused; /* until a shadow has caught up */
} Pair;

enum { PAIRS = 8, RECENT_BLOCKS = 16 };

/* The rest of code_rt_state: the part whose layout generated code does not depend on. */
static struct {
    uint64_t seed[2];
    uint64_t shapes_made;
    struct {
        void *chunks; /* linked through their first words */
        char *unused, *end;
        size_t chunk_bytes, large_frees;
        long long blocks; /* carved from chunks or taken from malloc, the spares aside */
        struct CodeRtSpares {
            void *first; /* linked through their first words */
            size_t bytes;
        } spares[8 * CLASSED_DOUBLINGS];
    } heap;
    struct {
        struct CodeRtArrayView *dead;
        bool are_being_freed;
    } views;
    struct {
        Pair pairs[PAIRS];
        CodeRtValue recent[RECENT_BLOCKS]; /* of the last large copies; not counted */
        uint64_t copies, clock;
        uint32_t backoff, passed_over;
    } shadows;
    struct CodeRtShapeTables *shape_tables;
    CodeRtValue *key_cache, *numerals;
    CodeRtValue unpacked[CODE_RT_UNPACKED];
    size_t unpackings;
    CodeRtShape handlers; /* the program's classes, as keys to search */
    /* Static data that has been given memory, which code_rt_stop takes back. */
    CodeRtPointers viewed_literals, indexed_shapes;
    struct {
        struct CodeRtReturnTraces *traces;
        CodeRtReturnTrace *comparison; /* one that has failed, and not yet been told where */
        CodeRtPointers sites;          /* those that have had their warning */
    } report;
    struct {
        size_t size;
        int lost;   /* errno */
        int untold; /* the same, until a write has failed with it */
        bool examined, terminal, shields_host;
        volatile bool flushing;
        char bytes[1 << 16];
    } output;
} code_rt_core;

static void add_pointer(CodeRtPointers *list, const void *pointer) {
    if (list->size == list->capacity)
        list->items = code_rt_grow_list(list->items, NULL, &list->capacity, sizeof pointer);
    list->items[list->size++] = pointer;
}

CODE_RT_INLINE size_t smaller_size(size_t a, size_t b) {
    return a < b ? a : b;
}

CODE_RT_INLINE size_t larger_size(size_t a, size_t b) {
    return a > b ? a : b;
}

CODE_RT_INLINE uint64_t load_word(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

CODE_RT_INLINE uint32_t load_half_word(const void *bytes) {
    uint32_t half;
    memcpy(&half, bytes, sizeof half);
    return half;
}

/* One step of a seeded hash. Without the seed, input cannot be chosen to collide. */
CODE_RT_INLINE uint64_t mix_hash(uint64_t hash, uint64_t word) {
    CodeRtWide product = (CodeRtWide)(word ^ code_rt_core.seed[0]) * (hash ^ code_rt_core.seed[1]);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* The top bit of each byte of a word that is this byte. Only the lowest one is reliable. */
CODE_RT_INLINE uint64_t bytes_equal_to(uint64_t word, char byte) {
    uint64_t differences = word ^ CODE_RT_BYTES((unsigned char)byte);
    return (differences - CODE_RT_BYTES(1)) & ~differences & CODE_RT_BYTES(0x80);
}

/* The top bit of each byte that JSON must escape. Only the lowest one is reliable. */
CODE_RT_INLINE uint64_t json_special_bytes(uint64_t word) {
    uint64_t control = word - CODE_RT_BYTES(' ');
    uint64_t quote = (word ^ CODE_RT_BYTES('"')) - CODE_RT_BYTES(1);
    uint64_t backslash = (word ^ CODE_RT_BYTES('\\')) - CODE_RT_BYTES(1);
    return (control | quote | backslash) & ~word & CODE_RT_BYTES(0x80);
}

/* The elements of an Array, or the entries of an Object; and the value of one of them. */
CODE_RT_INLINE uint32_t container_size(CodeRtValue v) {
    return code_rt_is_object(v) ? code_rt_as_object(v)->shape->size : code_rt_as_array(v)->length;
}

CODE_RT_INLINE CodeRtValue container_part_borrow(CodeRtValue v, int64_t position) {
    return code_rt_is_object(v) ? code_rt_slots(code_rt_as_object(v))[position]
                                : code_rt_element_borrow(code_rt_as_array(v), position);
}

CODE_RT_INLINE CodeRtValue unshare_container_take(CodeRtValue v) {
    return code_rt_is_object(v)
               ? code_rt_box_object(code_rt_object_unshare_take(code_rt_as_object(v)))
               : code_rt_box_array(code_rt_array_unshare_take(code_rt_as_array(v)));
}

CODE_RT_INLINE const CodeRtPacking *packing_of(uint32_t layout) {
    return &code_rt_program.packings[layout - CODE_RT_LAYOUT_PACKED];
}

/* For a layout that is not packed: a bit shift, from a number of elements to their bytes. */
CODE_RT_INLINE unsigned element_shift(uint32_t layout) {
    if (layout == CODE_RT_LAYOUT_BOOLEAN || layout == CODE_RT_LAYOUT_BYTE) return 0;
    return layout == CODE_RT_LAYOUT_INT32 ? 2 : 3;
}

CODE_RT_INLINE size_t bytes_of_elements(uint32_t layout, size_t count) {
    return layout >= CODE_RT_LAYOUT_PACKED ? count * packing_of(layout)->size
                                           : count << element_shift(layout);
}

CODE_RT_INLINE char *element_address(const CodeRtArray *a, size_t index) {
    return (char *)a->items + bytes_of_elements(a->layout, index);
}

/* The sizes of blocks. An array's room always reaches the last word of its block. */
CODE_RT_INLINE size_t array_block_bytes(const CodeRtArray *a) {
    return code_rt_whole_words((size_t)((char *)a->items - (char *)a) +
                               bytes_of_elements(a->layout, a->room));
}

/* That of most arrays when they first get an element. */
enum { FIRST_ARRAY_BYTES = sizeof(CodeRtArray) + 4 * sizeof(CodeRtValue) };

CODE_RT_INLINE size_t object_block_bytes(size_t capacity) {
    return sizeof(CodeRtObject) + capacity * sizeof(CodeRtValue);
}

/* array_view.c, substring.c and delete.c: freeing what is not a plain block. */
static void destroy_view(CodeRtArray *a);
static void destroy_substring(CodeRtString *s);
static void free_shortened_object(CodeRtObject *o);

/* The top bit of CodeRtObject.capacity, for an object whose header has moved on in its block. */
#define SHORTENED_OBJECT (UINT32_C(1) << 31)

/* array.c, splice.c and object.c, for shadow.c. */
static CodeRtArray *copy_with_room(const CodeRtArray *a, size_t extra);
static void overwrite_element(CodeRtArray *a, const CodeRtArray *from, size_t position);
static CodeRtArray *replace_elements_take(CodeRtArray *a, size_t start, size_t end,
                                          const CodeRtArray *from, size_t first, size_t count);
static CodeRtObject *copy_object(const CodeRtObject *o, size_t extra);

/* shadow.c, for when memory is about to grow. It may leave any value less shared, so it must not
 * come between finding one shared and copying it, as an allocation may. */
static void free_dead_pairs(void);

/* packing.c */
static bool fits_packing(const CodeRtPacking *packing, CodeRtValue v);
static void pack_take(const CodeRtPacking *packing, char *element, CodeRtValue record);

/* string_index.c */
static void drop_wide_view(CodeRtString *s);

/* json_write.c: code_rt_json_write, which stops soon after the buffer passes `limit` bytes. */
static const char *write_json_up_to(CodeRtBuffer *out, CodeRtValue v, unsigned options,
                                    size_t limit);

#endif
