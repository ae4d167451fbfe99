/* Shadows: the copy that is not made when a large container is updated while its old value is
 * still needed, step after step.
 *
 * The old version and the new are kept as a pair, with a log of where they differ. Soon the
 * program lets go of one of them, which is then a shadow. When the other has to be copied in its
 * turn, the shadow catches up from the log and serves as the copy.
 *
 * Both versions are whole values at all times, so nothing that reads needs to know. The pair holds
 * a reference to each, so whatever writes finds them shared: it either logs its edit here, or
 * copies as it would any shared value. */
#include "private.h"

/* Below this cost a copy is quicker than a log. Under a sanitizer nearly every container may have a
 * shadow, so that small programs test them. */
#ifdef CODE_RT_CHECKING
enum { CHEAPEST_SHADOWED = 2, BYTES_PER_COST = 4 };
#else
enum { CHEAPEST_SHADOWED = 32, BYTES_PER_COST = 64 };
#endif

/* About the nanoseconds that it takes to copy a container and to free it again. An Object of a
 * compiled shape is no larger than the program spells out, and generated code takes it for
 * unshared after an update. */
static CODE_RT_OUT_OF_LINE size_t cost_of_copy(CodeRtValue v) {
    if (code_rt_is_object(v)) return code_rt_as_object(v)->shape->count ? container_size(v) : 0;
    const CodeRtArray *a = code_rt_as_array(v);
    return a->layout == CODE_RT_LAYOUT_BOXED
               ? a->length
               : bytes_of_elements(a->layout, a->length) / BYTES_PER_COST;
}

CODE_RT_INLINE bool is_large(CodeRtValue v) {
    return container_size(v) >= CHEAPEST_SHADOWED && cost_of_copy(v) >= CHEAPEST_SHADOWED;
}

CODE_RT_INLINE bool may_have_shadow(CodeRtValue v) {
    return *code_rt_count(v) > 1 && is_large(v);
}

static CODE_RT_OUT_OF_LINE Pair *pair_of(CodeRtValue v) {
    for (Pair *pair = code_rt_core.shadows.pairs; pair < code_rt_core.shadows.pairs + PAIRS; pair++)
        if (pair->newer == v || pair->older == v) return pair;
    return NULL;
}

CODE_RT_INLINE bool is_shadow(CodeRtValue version) {
    return *code_rt_count(version) == 1;
}

static CODE_RT_OUT_OF_LINE void clear_log(Pair *pair) {
    for (size_t i = 0; i < pair->log.size; i++) code_rt_release(pair->log.entries[i].key);
    pair->log.size = 0;
    pair->edits = 0;
    pair->head = pair->tail = UINT32_MAX;
}

static CODE_RT_OUT_OF_LINE void dissolve(Pair *pair) {
    clear_log(pair);
    code_rt_release(pair->older);
    code_rt_release(pair->newer);
    pair->older = pair->newer = 0;
    pair->last_use = 0;
}

/* Leaves a container with only the program's references, for an update that is not logged. */
CODE_RT_INLINE void drop_shadow(CodeRtValue v) {
    Pair *pair = may_have_shadow(v) ? pair_of(v) : NULL;
    if (pair) dissolve(pair);
}

static void free_shadows(void) {
    for (size_t i = 0; i < PAIRS; i++) {
        dissolve(&code_rt_core.shadows.pairs[i]);
        free(code_rt_core.shadows.pairs[i].log.entries);
    }
    memset(&code_rt_core.shadows, 0, sizeof code_rt_core.shadows);
}

/* These two make a shadow equal to the other version, if they can. The shadow may move. */
static bool catch_up_array(const Pair *pair, CodeRtValue *shadow, const CodeRtArray *from) {
    CodeRtArray *a = code_rt_as_array(*shadow);
    if (a->layout != from->layout) return false;
    size_t shorter = smaller_size(a->length, from->length);
    size_t head = smaller_size(pair->head, shorter),
           tail = smaller_size(pair->tail, shorter - head);
    for (size_t i = 0; i < pair->log.size; i++) {
        size_t position = (size_t)pair->log.entries[i].position;
        if (position < head) overwrite_element(a, from, position);
    }
    if (head + tail < larger_size(a->length, from->length))
        a = replace_elements_take(a, head, a->length - tail, from, head,
                                  from->length - head - tail);
    *shadow = code_rt_box_array(a);
    return true;
}

/* Repeating the edits gives the same order of keys. Undoing them would not, after a deletion. */
static bool catch_up_object(const Pair *pair, CodeRtValue *shadow, CodeRtObject *from) {
    CodeRtObject *o = code_rt_as_object(*shadow);
    bool undoes = shadow == &pair->newer;
    for (size_t i = 0; undoes && i < pair->log.size; i++)
        if (pair->log.entries[i].position == DELETED) return false;
    for (size_t i = 0; i < pair->log.size; i++) {
        LogEntry entry = pair->log.entries[undoes ? pair->log.size - 1 - i : i];
        int64_t position = code_rt_find(from->shape, entry.key);
        if (undoes ? position < 0 : entry.position == DELETED)
            o = code_rt_delete_take(o, entry.key);
        else
            o = code_rt_object_set_take(
                o, entry.key,
                position < 0 ? CODE_RT_NULL : code_rt_retain(code_rt_slots(from)[position]));
    }
    *shadow = code_rt_box_object(o);
    return true;
}

/* Makes *v, which it consumes, the older version, and gives the other in its place. */
static bool exchange_take(Pair *pair, CodeRtValue *v) {
    CodeRtValue *other = *v == pair->newer ? &pair->older : &pair->newer;
    if (!is_shadow(*other) ||
        !(code_rt_is_object(*v) ? catch_up_object(pair, other, code_rt_as_object(*v))
                                : catch_up_array(pair, other, code_rt_as_array(*v))))
        return false;
    CodeRtValue copy = *other;
    pair->older = *v;
    --*code_rt_count(*v);
    *v = copy;
    clear_log(pair);
    return true;
}

/* Whether an edit of a version needs no copy, since only its editor and its pair hold it. */
CODE_RT_INLINE bool is_edited_in_place(const Pair *pair, CodeRtValue v) {
    return v == pair->newer && *code_rt_count(v) == 2;
}

static CODE_RT_OUT_OF_LINE Pair *resume_pair_take(CodeRtValue *v) {
    Pair *pair = pair_of(*v);
    if (!pair) return NULL;
    bool in_place = is_edited_in_place(pair, *v);
    /* Logging must not cost more than the copy that it may save. */
    if (in_place ? pair->edits > 4 + cost_of_copy(*v) / 8 : !exchange_take(pair, v)) {
        dissolve(pair);
        return NULL;
    }
    if (in_place) --*code_rt_count(*v);
    pair->newer = 0;
    return pair;
}

/* Remembers both sides of a copy that was made in order to change a part. */
static void note_copy(CodeRtValue source, CodeRtValue copy) {
    CodeRtValue *recent = code_rt_core.shadows.recent;
    recent[code_rt_core.shadows.copies++ % RECENT_BLOCKS] = source;
    recent[code_rt_core.shadows.copies++ % RECENT_BLOCKS] = copy;
}

/* Whether a container is one of those. One that is copied only once would keep a shadow for
 * nothing. Each note is used once, since its block may have been freed and taken again. */
static CODE_RT_OUT_OF_LINE bool take_note_of(CodeRtValue v) {
    for (size_t i = 0; i < RECENT_BLOCKS; i++) {
        if (code_rt_core.shadows.recent[i] != v) continue;
        code_rt_core.shadows.recent[i] = 0;
        return true;
    }
    return false;
}

/* Frees the pairs that the program has no part in, and then empties the one longest unused. */
static CODE_RT_OUT_OF_LINE Pair *vacant_pair(void) {
    Pair *oldest = code_rt_core.shadows.pairs;
    for (Pair *pair = oldest; pair < code_rt_core.shadows.pairs + PAIRS; pair++) {
        if (pair->newer && is_shadow(pair->newer) && is_shadow(pair->older)) dissolve(pair);
        if (pair->last_use < oldest->last_use) oldest = pair;
    }
    dissolve(oldest);
    return oldest;
}

/* A view has no block of its own to catch up in, and a repeated key no one place in the log. */
static CODE_RT_OUT_OF_LINE bool can_be_paired(CodeRtValue v) {
    return *code_rt_count(v) > 1 &&
           (code_rt_is_object(v) ? !code_rt_shape_repeats(code_rt_as_object(v)->shape)
                                 : !code_rt_as_array(v)->borrows);
}

static CODE_RT_OUT_OF_LINE CodeRtValue copy_container(CodeRtValue v, size_t extra) {
    return code_rt_is_object(v) ? code_rt_box_object(copy_object(code_rt_as_object(v), extra))
                                : code_rt_box_array(copy_with_room(code_rt_as_array(v), extra));
}

static CODE_RT_OUT_OF_LINE Pair *start_pair_take(CodeRtValue *v, size_t extra) {
    Pair *pair = vacant_pair();
    pair->older = *v;
    *v = copy_container(*v, extra);
    return pair;
}

static CODE_RT_OUT_OF_LINE Pair *begin_large_edit_take(CodeRtValue *v, size_t extra) {
    Pair *pair = resume_pair_take(v);
    if (pair || !can_be_paired(*v)) return pair;
    CodeRtValue source = *v;
    if (take_note_of(source)) {
        pair = start_pair_take(v, extra);
    } else {
        *v = copy_container(source, extra);
        --*code_rt_count(source);
    }
    note_copy(source, *v);
    return pair;
}

/* Starts an edit that adds at most `extra` parts to *v, which it consumes and may replace by an
 * equal container. If it gives a pair, nothing else holds *v, and one of the finish functions must
 * follow the edit. */
CODE_RT_INLINE Pair *begin_edit_take(CodeRtValue *v, size_t extra) {
    return may_have_shadow(*v) ? begin_large_edit_take(v, extra) : NULL;
}

/* The same for the end of an Array, which a view can change with no copy. That is best unless its
 * elements are being changed too. */
CODE_RT_INLINE Pair *begin_resize_take(CodeRtValue *v, size_t extra) {
    if (!may_have_shadow(*v)) return NULL;
    Pair *pair = resume_pair_take(v);
    return !pair && can_be_paired(*v) && take_note_of(*v) ? start_pair_take(v, extra) : pair;
}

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

/* For an edit that left so many elements at each end of an Array as they were. */
static void finish_splice(Pair *pair, CodeRtArray *a, size_t head, size_t tail) {
    pair->head = (uint32_t)smaller_size(pair->head, head);
    pair->tail = (uint32_t)smaller_size(pair->tail, tail);
    finish_edit(pair, code_rt_box_array(a));
}

static void finish_merge(Pair *pair, CodeRtObject *o, const CodeRtShape *merged) {
    for (uint32_t i = 0; i < merged->size; i++) log_edit(pair, merged->keys[i], 0);
    pair->edits += merged->size;
    finish_edit(pair, code_rt_box_object(o));
}

/* A shadow lets go of what it has in that place too, or the part would seem to be shared. */
static CODE_RT_OUT_OF_LINE void finish_part(Pair *pair, CodeRtValue v, int64_t position) {
    CodeRtValue older = pair->older, key = 0;
    int64_t older_position = -1;
    if (code_rt_is_object(v)) {
        key = code_rt_as_object(v)->shape->keys[position];
        if (is_shadow(older)) older_position = code_rt_find(code_rt_as_object(older)->shape, key);
    } else {
        pair->tail = (uint32_t)smaller_size(pair->tail, container_size(v) - 1 - (size_t)position);
        if (is_shadow(older) && has_own_boxes(code_rt_as_array(older)) && position < pair->head)
            older_position = position;
    }
    if (older_position >= 0) code_rt_forget(&boxed_parts(older)[older_position]);
    log_edit(pair, key, position);
    finish_edit(pair, v);
}

/* Whether a part of the container can be changed with no copy, by edit_part_take. */
CODE_RT_INLINE bool is_shared_only_with_pair(CodeRtValue v) {
    Pair *pair = *code_rt_count(v) == 2 && may_have_shadow(v) ? pair_of(v) : NULL;
    return pair && is_edited_in_place(pair, v);
}

/* The container, which it consumes, ready for a change to the part at one position. */
static CODE_RT_OUT_OF_LINE CodeRtValue edit_part_take(CodeRtValue v, int64_t position) {
    Pair *pair = begin_edit_take(&v, 0);
    if (!pair) return unshare_container_take(v);
    finish_part(pair, v, position);
    return v;
}
