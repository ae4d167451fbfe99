/* Strings whose bytes lie in a block that others share. A long String can then be cut, appended to
 * or prepended to in constant time, even while it is still needed as it was.
 *
 * The block is an ordinary String's, or a store, which has free space at its ends. The space at an
 * end belongs to one substring at a time. A NUL written there for a caller of code_rt_bytes must
 * stay, so that seals the end until the sealed substrings are gone or unshared. */
#include "private.h"

enum { SHORTEST_SUBSTRING = CODE_RT_SHORTEST_SUBSTRING };

typedef struct Substring Substring;

/* The bytes follow. */
typedef struct Store {
    _Alignas(CodeRtValue) size_t count, capacity;
    const Substring *first, *last; /* those that have the free space at each end, or NULL */
    const char *seal;
} Store;

struct Substring {
    CodeRtSubstring visible;
    CodeRtValue whole; /* the String that has the bytes, unless there is a store */
    Store *store;
    char *terminated; /* a copy, if a NUL could not be written in place */
};

#define SUBSTRING_BYTES ((sizeof(Substring) + 7) / 8 * 8)

CODE_RT_INLINE char *substring_end(const Substring *s) {
    return s->visible.bytes + s->visible.head.size;
}

static Substring *new_substring(char *bytes, size_t size, size_t length, CodeRtValue whole,
                                Store *store) {
    Substring *s = code_rt_allocate(SUBSTRING_BYTES);
    *s = (Substring){{{.count = 1, .size = (uint32_t)size, .length = (uint32_t)length}, bytes},
                     code_rt_retain(whole),
                     store,
                     NULL};
    if (store) store->count++;
    return s;
}

static void destroy_substring(CodeRtString *dead) {
    Substring *s = (Substring *)dead;
    Store *store = s->store;
    if (store && store->first == s) store->first = NULL;
    if (store && store->last == s) store->last = NULL;
    if (store && --store->count == 0) code_rt_deallocate(store, sizeof *store + store->capacity);
    code_rt_release(s->whole);
    free(s->terminated);
    code_rt_deallocate(s, SUBSTRING_BYTES);
}

/* Gives a substring that is alone in its store the free space at both ends. */
static void reclaim_ends(Substring *s) {
    Store *store = s->store;
    if (!store || store->count > 1) return;
    store->first = s;
    if (s->visible.head.count == 1 || store->seal != substring_end(s)) {
        store->last = s;
        store->seal = NULL;
    }
}

/* Whether a part is large enough to keep the block that it lies in alive. */
static bool is_worth_sharing(CodeRtValue string, size_t size) {
    const Substring *s = (Substring *)code_rt_as_string(string);
    if (size < SHORTEST_SUBSTRING) return false;
    if (s->visible.head.capacity) return size >= s->visible.head.size / 2;
    return size >= s->visible.head.size / 2 &&
           size >= (s->store ? s->store->capacity : code_rt_as_string(s->whole)->capacity) / 8;
}

/* Some bytes of a String. They take along the free space at each end that they reach. */
static Substring *share_bytes(CodeRtValue string, CodeRtBytes span, size_t length) {
    Substring *s = (Substring *)code_rt_as_string(string);
    if (s->visible.head.capacity)
        return new_substring((char *)span.data, span.size, length, string, NULL);
    reclaim_ends(s);
    Substring *part = new_substring((char *)span.data, span.size, length, s->whole, s->store);
    if (s->store && s->store->first == s && span.data == s->visible.bytes) s->store->first = part;
    if (s->store && s->store->last == s && substring_end(part) == substring_end(s))
        s->store->last = part;
    return part;
}

/* The free bytes at each end that are a String's to use. One at the back is kept for a NUL. */
static size_t free_before(const CodeRtString *string) {
    const Substring *s = (const Substring *)string;
    return !string->capacity && s->store && s->store->first == s
               ? (size_t)(s->visible.bytes - (char *)(s->store + 1))
               : 0;
}

static size_t free_after(const CodeRtString *string) {
    const Substring *s = (const Substring *)string;
    if (string->capacity || !s->store || s->store->last != s) return 0;
    return (size_t)((char *)(s->store + 1) + s->store->capacity - substring_end(s)) - 1;
}

/* An unshared copy of a long String, with at least this much free space at each end. */
static CodeRtString *with_free_space(CodeRtValue string, size_t before, size_t after) {
    CodeRtString *s = code_rt_as_string(string);
    if (!s->capacity) reclaim_ends((Substring *)s);
    if (free_before(s) >= before && free_after(s) >= after && !s->capacity)
        return &share_bytes(string, (CodeRtBytes){code_rt_string_bytes(s), s->size}, s->length)
                    ->visible.head;
    size_t spare = s->size / 2;
    before += before ? spare : smaller_size(spare, free_before(s));
    after += after ? spare : smaller_size(spare, free_after(s));
    size_t capacity = code_rt_whole_words(before + s->size + after + 1);
    Store *store = code_rt_allocate(sizeof *store + capacity);
    *store = (Store){.capacity = capacity};
    char *bytes = memcpy((char *)(store + 1) + before, code_rt_string_bytes(s), s->size);
    Substring *copy = new_substring(bytes, s->size, s->length, 0, store);
    store->first = store->last = copy;
    return &copy->visible.head;
}

/* code_rt_string_reserve_take, for a long String that is shared or is a substring. */
static CodeRtString *reserve_long_string_take(CodeRtValue string, size_t extra) {
    Substring *s = (Substring *)code_rt_as_string(string);
    CodeRtString *head = &s->visible.head;
    if (!head->capacity) reclaim_ends(s);
    if (head->count == 1 && !head->capacity && free_after(head) >= extra && !s->terminated) {
        head->hash = 0;
        return head;
    }
    CodeRtString *longer = with_free_space(string, 0, extra);
    code_rt_release(string);
    return longer;
}

static CODE_RT_OUT_OF_LINE const char *terminated_bytes(CodeRtString *string) {
    Substring *s = (Substring *)string;
    char *end = substring_end(s);
    reclaim_ends(s);
    CodeRtString *whole = code_rt_as_string(s->whole);
    if (s->store && s->store->last == s) {
        s->store->last = NULL;
        s->store->seal = end;
    }
    if (end == (s->store ? s->store->seal : code_rt_own_bytes(whole) + whole->size)) {
        *end = '\0';
        return s->visible.bytes;
    }
    if (!s->terminated) {
        s->terminated =
            memcpy(code_rt_realloc(NULL, string->size + (size_t)1), s->visible.bytes, string->size);
        s->terminated[string->size] = '\0';
    }
    return s->terminated;
}
