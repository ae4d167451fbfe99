/* Arrays that borrow another's storage. A long array that is still needed as it was can then be
 * appended to, prepended to or cut in constant time.
 *
 * A view holds a reference to its base, which may be a view too. It owns those of its elements that
 * lie outside its base's, so nothing older refers to anything newer and there are no cycles. The
 * free space at an end of an array is lent to one view at a time. Once nothing else holds a base,
 * its view takes over what it owned; and a view that is alone with its storage stops being one. */
#include "private.h"

/* Copying fewer elements costs less than a view does. */
enum { SHORTEST_VIEW = 32 };

/* The ends of an array. */
enum { FRONT = 1, BACK = 2 };

typedef struct CodeRtArrayView {
    CodeRtArray head;
    CodeRtArray *base;
    union {
        CodeRtArray *storage; /* the array whose block holds the elements */
        struct CodeRtArrayView *next_dead;
    };
    uint8_t borrowed_ends; /* those at which it has its base's free space */
} ArrayView;

#define VIEW_BYTES ((sizeof(ArrayView) + 7) / 8 * 8)

CODE_RT_INLINE const CodeRtArray *storage_of(const CodeRtArray *a) {
    return a->borrows ? ((const ArrayView *)a)->storage : a;
}

CODE_RT_INLINE char *end_of(const CodeRtArray *a) {
    return element_address(a, a->length);
}

/* How many elements fit in the free space before the first. */
static size_t space_before(const CodeRtArray *a) {
    if (a->borrows && !(((const ArrayView *)a)->borrowed_ends & FRONT)) return 0;
    return (size_t)((char *)a->items - (char *)(storage_of(a) + 1)) /
           bytes_of_elements(a->layout, 1);
}

/* Elements start up to end, with the free space at each end that they reach, if it is to be had. */
static CodeRtArray *new_view(CodeRtArray *base, size_t start, size_t end) {
    unsigned ends = (start == 0 && space_before(base) ? FRONT : 0) |
                    (end == base->length && base->room > end ? BACK : 0);
    ends &= ~base->lent_ends;
    base->lent_ends |= ends;
    base->count++;
    ArrayView *view = code_rt_allocate(VIEW_BYTES);
    view->head = (CodeRtArray){.count = 1,
                               .layout = base->layout,
                               .borrows = CODE_RT_BORROWS,
                               .length = (uint32_t)(end - start),
                               .room = (uint32_t)((ends & BACK ? base->room : end) - start),
                               .items = element_address(base, start)};
    view->base = base;
    view->storage = (CodeRtArray *)storage_of(base);
    view->borrowed_ends = (uint8_t)ends;
    return &view->head;
}

/* Releases the elements from `start` up to `end` that `a` owns. */
static void release_owned(const CodeRtArray *a, const char *start, const char *end) {
    const CodeRtArray *base = a->borrows ? ((const ArrayView *)a)->base : NULL;
    if (a->layout != CODE_RT_LAYOUT_BOXED) return;
    if (start < (char *)a->items) start = a->items;
    if (end > end_of(a)) end = end_of(a);
    while (start < end) {
        if (base && start >= (char *)base->items && start < end_of(base)) {
            start = end_of(base);
        } else {
            code_rt_release(*(const CodeRtValue *)start);
            start += sizeof(CodeRtValue);
        }
    }
}

/* Has a view take over from a base that nothing else holds. */
static void absorb_base(ArrayView *view) {
    CodeRtArray *a = &view->head, *base = view->base;
    release_owned(base, base->items, a->items);
    release_owned(base, end_of(a), end_of(base));
    unsigned ends = FRONT | BACK, usable = ends;
    if (base->borrows) {
        view->base = ((ArrayView *)base)->base;
        ends = ((ArrayView *)base)->borrowed_ends;
        /* Free space is of no use beyond elements that an older array still has. */
        if (view->base->length)
            usable = ((char *)a->items <= (char *)view->base->items ? FRONT : 0) |
                     (end_of(a) >= end_of(view->base) ? BACK : 0);
        view->base->lent_ends &= ~(ends & ~usable);
    } else {
        base->length = 0;
        base->lent_ends = FRONT | BACK;
    }
    view->borrowed_ends = (uint8_t)(ends & usable);
    if (view->borrowed_ends & BACK)
        a->room = (uint32_t)((size_t)(element_address(base, base->room) - (char *)a->items) /
                             bytes_of_elements(a->layout, 1));
    if (base->borrows) code_rt_deallocate(base, VIEW_BYTES);
}

/* It changes nothing that a holder of the array can see. */
static void absorb_bases(CodeRtArray *a) {
    ArrayView *view = (ArrayView *)a;
    while (a->borrows && view->base->count == 1) {
        bool is_last = !view->base->borrows;
        absorb_base(view);
        if (is_last) break;
    }
}

static CODE_RT_OUT_OF_LINE CodeRtArray *reclaim_view_take(CodeRtArray *a) {
    absorb_bases(a);
    CodeRtArray *base = ((ArrayView *)a)->base;
    if (a->count > 1 || base->count > 1) return a;
    *base = (CodeRtArray){
        .count = 1, .layout = a->layout, .length = a->length, .room = a->room, .items = a->items};
    code_rt_deallocate(a, VIEW_BYTES);
    return base;
}

/* The same elements, in an array that borrows only if it must. */
CODE_RT_INLINE CodeRtArray *reclaim_take(CodeRtArray *a) {
    return CODE_RT_UNLIKELY(a->borrows) ? reclaim_view_take(a) : a;
}

/* A view that dies while another is being freed waits in a list, which bounds the recursion. */
static CODE_RT_OUT_OF_LINE void destroy_view(CodeRtArray *a) {
    ((ArrayView *)a)->next_dead = code_rt_core.views.dead;
    code_rt_core.views.dead = (ArrayView *)a;
    if (code_rt_core.views.are_being_freed) return;
    code_rt_core.views.are_being_freed = true;
    for (ArrayView *view; (view = code_rt_core.views.dead);) {
        code_rt_core.views.dead = view->next_dead;
        release_owned(&view->head, view->head.items, end_of(&view->head));
        if (view->borrowed_ends) view->base->lent_ends &= ~view->borrowed_ends;
        code_rt_release(code_rt_box_array(view->base));
        code_rt_deallocate(view, VIEW_BYTES);
    }
    code_rt_core.views.are_being_freed = false;
}
