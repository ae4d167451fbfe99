/* The runtime's values to the wire. Every block is a genuine counted one, so the receiver may
 * retain any part; only literals, which last as long as the artifact, are lent. */
#include "links.h"

#ifndef __wasi__
#include <malloc.h>
#include <sys/mman.h>
#endif

static inline bool is_literal(CodeRtValue string) {
    return code_rt_has_tag(string, CODE_RT_TAG_LITERAL, 7);
}

/* Most literals are keys and classes, which one word holds, and for which strlen is slow. */
static inline bool is_short_and_whole(CodeRtString *s) {
    const uint64_t ones = UINT64_MAX / 255;
    uint64_t word;
    memcpy(&word, code_rt_string_bytes(s), sizeof word);
    uint64_t zeros = (word - ones) & ~word & ones << 7;
    return zeros && (uint32_t)__builtin_ctzll(zeros) / 8 == s->size;
}

/* The text of a String. Its `data` is NULL if it holds a U+0000, which would cut it short. */
static inline CodeRtBytes c_text(CodeRtValue string, char spare[8]) {
    CodeRtString *s = code_rt_as_string(string);
    if (is_literal(string) && is_short_and_whole(s))
        return (CodeRtBytes){code_rt_string_bytes(s), s->size};
    CodeRtBytes bytes = code_rt_bytes(string, spare);
    if (strlen(bytes.data) != bytes.size) bytes.data = NULL;
    return bytes;
}

static CODE_RT_COLD bool fail_nul_in_text(void) {
    code_rt_fail("text that holds U+0000 cannot be passed to native code");
    return false;
}

static inline bool encode_string(CodeValue *out, CodeRtValue string) {
    char spare[8];
    CodeRtBytes text = c_text(string, spare);
    if (!text.data) return false;
    if (is_literal(string)) {
        *out = (CodeValue){.tag = CODE_STR, .str = text.data};
    } else {
        code_abi_new_string(out, text.data, text.size);
    }
    return true;
}

/* Makes an object with the shape's keys and empty slots. */
static inline bool encode_keys(CodeValue *out, const CodeRtShape *shape) {
    enum { FEW = 12 };
    const char *few_keys[FEW], **keys = few_keys;
    char few_spares[FEW][8], (*spares)[8] = few_spares;
    if (shape->size > FEW) {
        keys = code_rt_realloc(NULL, shape->size * (sizeof *keys + sizeof *spares));
        spares = (char(*)[8])(keys + shape->size);
    }
    bool whole = true, all_literal = true;
    for (uint32_t i = 0; whole && i < shape->size; i++) {
        whole = (keys[i] = c_text(shape->keys[i], spares[i]).data) != NULL;
        all_literal &= is_literal(shape->keys[i]);
    }
    if (whole) code_abi_new_object(out, keys, shape->size, all_literal);
    if (keys != few_keys) free(keys);
    return whole;
}

static inline void encode_plain(CodeValue *out, CodeRtValue v) {
    if (code_rt_is_number(v)) {
        *out = (CodeValue){.tag = CODE_NUMBER, .number = code_rt_as_number(v)};
    } else {
        *out = (CodeValue){.tag = code_rt_is_boolean(v) ? CODE_BOOL : CODE_NULL,
                           .boolean = v == CODE_RT_TRUE};
    }
}

/* Fills a container for as long as that needs no block, and leaves the rest to the walk. */
static inline void encode_parts(CodeAbiWalk *walk, const CodeValue *out, CodeRtValue *parts) {
    void *slots = out->items;
    for (long long i = 0, count = out->len; i < count; i++) {
        if (code_rt_is_plain(parts[i])) {
            encode_plain(code_slot_at(slots, i), parts[i]);
        } else if (!is_literal(parts[i]) || !encode_string(code_slot_at(slots, i), parts[i])) {
            CodeAbiFrame *frame = code_abi_walk_enter(walk, out);
            frame->next = i;
            frame->partner.pointer = parts;
            return;
        }
    }
}

/* A list this long gets fresh pages from malloc, and faulting them in one by one would take ten
 * times as long as filling them. */
enum { LONG_LIST = 1 << 16 };

static CODE_RT_COLD void avoid_page_faults(const CodeValue *list) {
#ifndef MADV_HUGEPAGE
    (void)list;
#else
    const uintptr_t huge = 2 << 20;
    uintptr_t start = ((uintptr_t)list->items + huge - 1) / huge * huge;
    uintptr_t end = (uintptr_t)code_slot_at(list->items, list->len) / huge * huge;
    madvise((void *)start, end - start, MADV_HUGEPAGE);
#endif
#ifdef M_TRIM_THRESHOLD
    /* A question and its answer are freed together, which makes glibc give their pages back after
     * every call. These are the limits that it would itself reach for one list of 32 MB. The heap
     * of a library's host is not the library's to tune. */
    if (ENTRY_IS_LIBRARY) return;
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

/* An inline record holds no container, so this recurses only once. */
static bool encode_records(CodeValue *out, const CodeRtArray *array) {
    bool whole = true;
    for (uint32_t i = 0; i < array->length; i++) {
        if (wire_encode(code_slot_at(out->items, i), code_rt_unpack_borrow(array, i))) continue;
        code_rt_drop(code_rt_take_pending()); /* The caller reports it, once. */
        whole = false;
    }
    if (!whole) code_release(out);
    return whole;
}

/* Writes a scalar or an array that is not boxed; or makes a container and enters it, with v's parts
 * beside it.
 */
static inline bool encode_one(CodeAbiWalk *walk, CodeValue *out, CodeRtValue v) {
    if (code_rt_is_plain(v)) {
        encode_plain(out, v);
    } else if (code_rt_is_string(v)) {
        return encode_string(out, v);
    } else if (code_rt_is_object(v)) {
        if (!encode_keys(out, code_rt_as_object(v)->shape)) return false;
        encode_parts(walk, out, code_rt_slots(code_rt_as_object(v)));
    } else {
        const CodeRtArray array = *code_rt_as_array(v);
        code_abi_new_array(out, array.length);
        if (array.length >= LONG_LIST) avoid_page_faults(out);
        if (array.layout == CODE_RT_LAYOUT_BOXED) {
            encode_parts(walk, out, array.items);
            return true;
        }
        if (code_rt_is_packed(&array)) return encode_records(out, &array);
        void *slots = out->items;
        for (uint32_t i = 0; i < array.length; i++)
            encode_plain(code_slot_at(slots, i),
                         code_rt_plain_borrow(array.items, array.layout, i));
    }
    return true;
}

static CODE_RT_COLD void abandon_encoding(CodeAbiWalk *walk, CodeValue *root, CodeValue *slot) {
    code_abi_reset(slot, CODE_NULL);
    for (CodeAbiFrame *frame; (frame = code_abi_walk_resume(walk));)
        code_abi_reset(code_abi_walk_next(frame), CODE_NULL);
    code_null(root);
    fail_nul_in_text();
}

static bool wire_encode(CodeValue *out, CodeRtValue v) {
    CodeAbiWalk walk;
    code_abi_walk_start(&walk);
    CodeValue *slot = out;
    bool whole;
    for (CodeAbiFrame *frame;
         (whole = encode_one(&walk, slot, v)) && (frame = code_abi_walk_resume(&walk));) {
        v = ((const CodeRtValue *)frame->partner.pointer)[frame->next];
        slot = code_abi_walk_next(frame);
    }
    if (!whole) abandon_encoding(&walk, out, slot);
    code_abi_walk_end(&walk);
    return whole;
}

static void wire_encode_answer(CodeValue *out, CodeRtValue v) {
    if (CODE_RT_LIKELY(wire_encode(out, v))) return;
    CodeRtValue exception = code_rt_take_pending();
    wire_encode(out, exception);
    code_rt_drop(exception);
}
