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

/* A pair allows a few edits between two copies, and more for what a copy would cost. */
enum { FEWEST_EDITS = 4, COST_OF_EDIT = 8 };

/* After pairs that saved no copy, up to this many chances of another are passed over. One more is a
 * prime, so that containers which are copied in turn all get theirs. */
enum { MOST_PASSED_OVER = 60 };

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
    if (pair->is_unused) {
        code_rt_core.shadows.backoff =
            (uint32_t)smaller_size(2 * code_rt_core.shadows.backoff + 1, MOST_PASSED_OVER);
        pair->is_unused = false;
    }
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

/* These two make a shadow equal to the other version, or give NULL if they cannot. */
static CodeRtArray *catch_up_array_take(const Pair *pair, CodeRtArray *a, const CodeRtArray *from) {
    if (a->layout != from->layout) return NULL;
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
    return a;
}

/* Repeating the edits gives the same order of keys. Undoing them would not, after a deletion. */
static CodeRtObject *catch_up_object_take(const Pair *pair, CodeRtObject *o, CodeRtObject *from,
                                          bool undoes) {
    for (size_t i = 0; undoes && i < pair->log.size; i++)
        if (pair->log.entries[i].position == DELETED) return NULL;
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
    return o;
}

/* Makes v the newer version, and the other one equal to it, if that is a shadow and can be. */
static bool catch_up(Pair *pair, CodeRtValue v) {
    bool undoes = v == pair->older;
    CodeRtValue shadow = undoes ? pair->newer : pair->older;
    if (!is_shadow(shadow)) return false;
    pair->newer = 0;
    void *block = code_rt_pointer(shadow);
    block = code_rt_is_object(v)
                ? (void *)catch_up_object_take(pair, block, code_rt_as_object(v), undoes)
                : (void *)catch_up_array_take(pair, block, code_rt_as_array(v));
    pair->older = !block                 ? shadow
                  : code_rt_is_object(v) ? code_rt_box_object(block)
                                         : code_rt_box_array(block);
    pair->newer = v;
    clear_log(pair);
    if (!block) return false;
    pair->is_unused = false;
    code_rt_core.shadows.backoff = 0;
    return true;
}

/* Whether only its editor and its pair hold a version. */
CODE_RT_INLINE bool is_held_once(CodeRtValue version) {
    return *code_rt_count(version) == 2;
}

CODE_RT_INLINE bool must_catch_up(const Pair *pair, CodeRtValue v) {
    return v != pair->newer || !is_held_once(v);
}

static CODE_RT_OUT_OF_LINE Pair *resume_pair_take(CodeRtValue *v) {
    Pair *pair = pair_of(*v);
    if (!pair) return NULL;
    /* Logging must not cost more than the copy that it may save. */
    if (must_catch_up(pair, *v) ? !catch_up(pair, *v)
                                : pair->edits > FEWEST_EDITS + cost_of_copy(*v) / COST_OF_EDIT) {
        dissolve(pair);
        return NULL;
    }
    CodeRtValue given = *v;
    if (!is_held_once(given)) {
        *v = pair->older;
        pair->older = given;
    }
    --*code_rt_count(given);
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
 * nothing. A note is only an address, so a false match costs one needless pair. */
static CODE_RT_OUT_OF_LINE bool use_up_note(CodeRtValue v) {
    for (size_t i = 0; i < RECENT_BLOCKS; i++) {
        if (code_rt_core.shadows.recent[i] != v) continue;
        code_rt_core.shadows.recent[i] = 0;
        return true;
    }
    return false;
}

static bool is_worth_a_pair(CodeRtValue v) {
    if (!use_up_note(v) || code_rt_core.shadows.passed_over++ < code_rt_core.shadows.backoff)
        return false;
    code_rt_core.shadows.passed_over = 0;
    return true;
}

static void free_dead_pairs(void) {
    for (Pair *pair = code_rt_core.shadows.pairs; pair < code_rt_core.shadows.pairs + PAIRS; pair++)
        if (pair->newer && is_shadow(pair->newer) && is_shadow(pair->older)) dissolve(pair);
}

/* One that is empty, or else the one longest unused, emptied. */
static CODE_RT_OUT_OF_LINE Pair *vacant_pair(void) {
    free_dead_pairs();
    Pair *oldest = code_rt_core.shadows.pairs;
    for (Pair *pair = oldest; pair < code_rt_core.shadows.pairs + PAIRS; pair++)
        if (pair->last_use < oldest->last_use) oldest = pair;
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
    pair->is_unused = true;
    pair->older = *v;
    *v = copy_container(*v, extra);
    return pair;
}

static CODE_RT_OUT_OF_LINE Pair *begin_large_edit_take(CodeRtValue *v, size_t extra) {
    Pair *pair = resume_pair_take(v);
    if (pair || !can_be_paired(*v)) return pair;
    CodeRtValue source = *v;
    if (is_worth_a_pair(source)) {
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
    Pair *pair = pair_of(*v);
    /* Catching up between two distant edits would cost more than either did. */
    if (pair && must_catch_up(pair, *v) &&
        container_size(*v) > (uint64_t)pair->head + pair->tail + pair->edits + CHEAPEST_SHADOWED)
        dissolve(pair);
    pair = resume_pair_take(v);
    return !pair && can_be_paired(*v) && is_worth_a_pair(*v) ? start_pair_take(v, extra) : pair;
}
