/* The language's `=` on wire values. Objects are equal when the n-th entries of each key are. */
#include "walk.h"

/* Pairs of values that are still to be compared. */
typedef struct CodeAbiPairs {
    const CodeValue **values;
    size_t size, capacity;
} CodeAbiPairs;

/* Compares two values, but for a container's parts, which are left on the list. */
static inline bool code_abi_equal_or_defer(CodeAbiPairs *pairs, const CodeValue *a,
                                           const CodeValue *b) {
    if (a->tag != b->tag) return false;
    if (a->tag == CODE_NUMBER) return a->number == b->number;
    if (a->tag == CODE_STR) return strcmp(a->str, b->str) == 0;
    if (a->tag == CODE_BOOL) return !a->boolean == !b->boolean;
    if (!code_abi_is_container(a)) return true;
    if (a->len != b->len) return false;
    if (pairs->size == pairs->capacity) {
        pairs->capacity = pairs->capacity ? 2 * pairs->capacity : 16;
        pairs->values = code_abi_checked(realloc(pairs->values, pairs->capacity * sizeof a));
    }
    pairs->values[pairs->size++] = a;
    pairs->values[pairs->size++] = b;
    return true;
}

/* Orders places in a list of keys by their text, and like keys by position. */
static inline int code_abi_compare_keys(const void *left, const void *right) {
    const char **a = *(const char **const *)left, **b = *(const char **const *)right;
    int order = strcmp(*a, *b);
    return order ? order : (a > b) - (a < b);
}

/* The entries from `start` on, whose keys are not in the same order. */
static inline bool code_abi_equal_by_name(CodeAbiPairs *pairs, const CodeValue *a,
                                          const CodeValue *b, long long start) {
    size_t count = (size_t)(a->len - start);
    const char ***in_a = code_abi_checked(malloc(2 * count * sizeof *in_a)), ***in_b = in_a + count;
    for (size_t i = 0; i < count; i++) {
        in_a[i] = a->keys + start + i;
        in_b[i] = b->keys + start + i;
    }
    qsort(in_a, count, sizeof *in_a, code_abi_compare_keys);
    qsort(in_b, count, sizeof *in_b, code_abi_compare_keys);
    bool equal = true;
    for (size_t i = 0; equal && i < count; i++)
        equal = strcmp(*in_a[i], *in_b[i]) == 0 &&
                code_abi_equal_or_defer(pairs, code_slot_at(a->items, in_a[i] - a->keys),
                                        code_slot_at(b->items, in_b[i] - b->keys));
    free(in_a);
    return equal;
}

static inline bool code_abi_equal_parts(CodeAbiPairs *pairs, const CodeValue *a,
                                        const CodeValue *b) {
    for (long long i = 0; i < a->len; i++) {
        if (a->tag == CODE_OBJECT && strcmp(a->keys[i], b->keys[i]) != 0)
            return code_abi_equal_by_name(pairs, a, b, i);
        if (!code_abi_equal_or_defer(pairs, code_slot_at(a->items, i), code_slot_at(b->items, i)))
            return false;
    }
    return true;
}

CODE_ABI_API int code_values_equal(const CodeValue *a, const CodeValue *b) {
    CodeAbiPairs pairs = {NULL, 0, 0};
    bool equal = code_abi_equal_or_defer(&pairs, a, b);
    while (equal && pairs.size > 0) {
        pairs.size -= 2;
        equal =
            code_abi_equal_parts(&pairs, pairs.values[pairs.size], pairs.values[pairs.size + 1]);
    }
    free(pairs.values);
    return equal;
}
