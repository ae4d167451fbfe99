/* What an edit of a container notes in its pair, so that the shadow can catch up later; and the
 * parts that the shadow lets go of, so that they can be updated in place. */
#include "private.h"

static CODE_RT_OUT_OF_LINE void log_edit(Pair *pair, CodeRtValue key, int64_t position) {
    if (pair->log.size == pair->log.capacity)
        pair->log.entries =
            code_rt_grow_list(pair->log.entries, NULL, &pair->log.capacity, sizeof(LogEntry));
    pair->log.entries[pair->log.size++] = (LogEntry){code_rt_retain(key), position};
}

/* One that has become too small to be looked for must not stay in its pair. */
static CODE_RT_OUT_OF_LINE void finish_edit(Pair *pair, CodeRtValue v) {
    pair->newer = code_rt_retain(v);
    pair->edits++;
    pair->last_use = ++code_rt_core.shadows.clock;
    if (!may_have_shadow(v)) dissolve(pair);
}

/* For an edit that left so many elements at each end of an Array as they were, and adds some. */
static void finish_splice(Pair *pair, CodeRtArray *a, size_t head, size_t tail, size_t added) {
    pair->edits += (uint32_t)added;
    pair->head = (uint32_t)smaller_size(pair->head, head);
    pair->tail = (uint32_t)smaller_size(pair->tail, tail);
    finish_edit(pair, code_rt_box_array(a));
}

static void finish_merge(Pair *pair, CodeRtObject *o, const CodeRtShape *merged) {
    for (uint32_t i = 0; i < merged->size; i++) log_edit(pair, merged->keys[i], 0);
    pair->edits += merged->size;
    finish_edit(pair, code_rt_box_object(o));
}

static void forget_key_in_shadow(const Pair *pair, CodeRtValue key) {
    CodeRtObject *older = code_rt_as_object(pair->older);
    int64_t position = is_shadow(pair->older) ? code_rt_find(older->shape, key) : -1;
    if (position >= 0) code_rt_forget(&code_rt_slots(older)[position]);
}

/* Where the older Array has the element that the newer has at a position, or -1 if not known. */
static int64_t older_position(const Pair *pair, CodeRtValue v, size_t position) {
    if (!has_own_boxes(code_rt_as_array(pair->older))) return -1;
    if (position < pair->head) return (int64_t)position;
    size_t from_end = container_size(v) - position;
    return from_end <= pair->tail ? (int64_t)(container_size(pair->older) - from_end) : -1;
}

/* Before some parts are replaced or removed, a shadow lets go of them, or they would seem shared.
 */
static CODE_RT_OUT_OF_LINE void forget_in_shadow(const Pair *pair, CodeRtValue v, size_t start,
                                                 size_t end) {
    for (size_t i = start; i < end && is_shadow(pair->older); i++) {
        if (code_rt_is_object(v)) {
            forget_key_in_shadow(pair, code_rt_as_object(v)->shape->keys[i]);
            continue;
        }
        int64_t position = older_position(pair, v, i);
        if (position >= 0) code_rt_forget(&boxed_parts(pair->older)[position]);
    }
}

static CODE_RT_OUT_OF_LINE void finish_part(Pair *pair, CodeRtValue v, int64_t position) {
    if (code_rt_is_array(v))
        pair->tail = (uint32_t)smaller_size(pair->tail, container_size(v) - 1 - (size_t)position);
    log_edit(pair, code_rt_is_object(v) ? code_rt_as_object(v)->shape->keys[position] : 0,
             position);
    finish_edit(pair, v);
}

/* Whether edit_part_take would give this very container. */
CODE_RT_INLINE bool is_shared_only_with_pair(CodeRtValue v) {
    return is_held_once(v) && is_large(v) && pair_of(v);
}

/* The container, which it consumes, ready for a change to the part at one position. */
static CODE_RT_OUT_OF_LINE CodeRtValue edit_part_take(CodeRtValue v, int64_t position) {
    Pair *pair = begin_edit_take(&v, 0);
    if (!pair) return unshare_container_take(v);
    forget_in_shadow(pair, v, (size_t)position, (size_t)position + 1);
    finish_part(pair, v, position);
    return v;
}
