/* Indexing and slicing Strings. ASCII is indexed directly, and other text is scanned from its
 * nearer end when that is close. Anything further in goes through the String's wide view. */
#include "private.h"

enum {
    SHORT_SLICE = 16, /* bytes */
    SHORT_SCAN = 32,  /* characters; passing so few is cheaper than making a view */
    MARK_SPACING = 64 /* characters; fewer take under 256 bytes */
};

/* A character's offset is that of the mark before it plus its own step from there. Both are also
 * kept for the end of what is covered. */
typedef struct WideView {
    CodeRtWideView wide;
    uint32_t capacity; /* in characters */
    uint32_t *marks;
    uint8_t *steps;
} WideView;

CODE_RT_INLINE size_t offset_in_view(const WideView *view, size_t index) {
    return view->marks[index / MARK_SPACING] + view->steps[index];
}

static CODE_RT_OUT_OF_LINE void drop_wide_view(CodeRtString *s) {
    WideView *view = (WideView *)s->view;
    free(view->wide.code_points);
    free(view->marks);
    free(view->steps);
    free(view);
    s->view = NULL;
}

/* Makes the view, or extends it over what has been appended since. */
static CODE_RT_OUT_OF_LINE WideView *cover_string(CodeRtValue string) {
    CodeRtString *s = code_rt_as_string(string);
    if (!s->view) {
        s->view = code_rt_calloc(1, sizeof(WideView));
        if (!code_rt_is_counted(string)) add_pointer(&code_rt_core.viewed_literals, s);
    }
    WideView *view = (WideView *)s->view;
    size_t offset = view->capacity ? offset_in_view(view, view->wide.length) : 0;
    if (view->capacity < s->length) {
        size_t capacity = larger_size(s->length, 2 * (size_t)view->capacity);
        view->wide.code_points = code_rt_realloc(view->wide.code_points, capacity * 4);
        view->marks = code_rt_realloc(view->marks, (capacity / MARK_SPACING + 1) * 4);
        view->steps = code_rt_realloc(view->steps, capacity + 1);
        view->capacity = (uint32_t)capacity;
    }
    const char *bytes = code_rt_string_bytes(s), *cursor = bytes + offset;
    uint32_t *code_points = view->wide.code_points, *marks = view->marks;
    uint8_t *steps = view->steps;
    for (size_t i = view->wide.length, length = s->length;; i++) {
        if (i % MARK_SPACING == 0) marks[i / MARK_SPACING] = (uint32_t)(cursor - bytes);
        steps[i] = (uint8_t)(cursor - bytes - marks[i / MARK_SPACING]);
        if (i == length) break;
        code_points[i] = code_rt_utf8_read(&cursor);
    }
    view->wide.length = s->length;
    return view;
}

/* The offset of the character at 0 <= index <= length, by a scan if that passes no more than
 * `allowance` characters. */
static size_t offset_of_character(CodeRtValue string, size_t index, size_t allowance) {
    CodeRtString *s = code_rt_as_string(string);
    const char *bytes = code_rt_string_bytes(s);
    size_t after = s->length - index;
    if (s->view && index <= s->view->length) return offset_in_view((WideView *)s->view, index);
    if (index <= after && index <= allowance) return code_rt_utf8_offset(bytes, s->size, index);
    if (after <= allowance) return utf8_offset_from_end(bytes, s->size, after);
    return offset_in_view(cover_string(string), index);
}

CodeRtValue code_rt_string_at(CodeRtValue string, int64_t index) {
    if (code_rt_is_char(string)) return string;
    CodeRtString *s = code_rt_as_string(string);
    const char *cursor = code_rt_string_bytes(s);
    if (s->size == s->length) return CODE_RT_CHAR((unsigned char)cursor[index]);
    if (s->view && index < s->view->length) return CODE_RT_CHAR(s->view->code_points[index]);
    if (index) cursor += offset_of_character(string, (size_t)index, SHORT_SCAN);
    return CODE_RT_CHAR(code_rt_utf8_read(&cursor));
}

int64_t code_rt_string_view(CodeRtValue string) {
    CodeRtString *s = code_rt_as_string(string);
    if (!s->view && s->length <= SHORT_SCAN) return 0;
    if (!s->view || s->view->length < s->length) cover_string(string);
    return s->length;
}

CodeRtValue code_rt_string_scan(CodeRtValue string, int64_t index) {
    if (index < 0 || index >= code_rt_string_length(string)) return CODE_RT_NULL;
    if (code_rt_is_char(string)) return string;
    CodeRtString *s = code_rt_as_string(string);
    const char *cursor = code_rt_string_bytes(s);
    cursor += code_rt_utf8_offset(cursor, s->size, (size_t)index);
    return CODE_RT_CHAR(code_rt_utf8_read(&cursor));
}

/* A scan as long as the slice costs no more than copying it will, so it is allowed. */
static CODE_RT_OUT_OF_LINE CodeRtBytes scan_for_span(CodeRtValue string, size_t start, size_t end) {
    CodeRtString *s = code_rt_as_string(string);
    const char *bytes = code_rt_string_bytes(s);
    size_t length = end - start, from = offset_of_character(string, start, SHORT_SCAN + length);
    if (s->length - end < length)
        return (CodeRtBytes){bytes + from, offset_of_character(string, end, length) - from};
    return (CodeRtBytes){bytes + from, code_rt_utf8_offset(bytes + from, s->size - from, length)};
}

/* The bytes of characters start up to end. */
CODE_RT_INLINE CodeRtBytes span_of(CodeRtValue string, size_t start, size_t end) {
    CodeRtString *s = code_rt_as_string(string);
    if (s->size != s->length) {
        if (!s->view || end > s->view->length) return scan_for_span(string, start, end);
        start = offset_in_view((WideView *)s->view, start);
        end = offset_in_view((WideView *)s->view, end);
    }
    return (CodeRtBytes){code_rt_string_bytes(s) + start, end - start};
}

bool code_rt_string_has_at(CodeRtValue string, int64_t start, CodeRtValue part) {
    if (code_rt_is_char(part)) return code_rt_string_at(string, start) == part;
    CodeRtString *wanted = code_rt_as_string(part);
    if (!wanted->length) return true;
    CodeRtBytes span = span_of(string, (size_t)start, (size_t)start + wanted->length);
    return span.size == wanted->size &&
           memcmp(span.data, code_rt_string_bytes(wanted), span.size) == 0;
}

/* Words and lines vary in size unpredictably, so all up to a size get the same block and copy. */
CODE_RT_INLINE CodeRtValue short_piece(CodeRtBytes span, size_t length, size_t capacity) {
    CodeRtString *piece = new_string_block(capacity - 1);
    piece->size = (uint32_t)span.size;
    piece->length = (uint32_t)length;
    memcpy(code_rt_own_bytes(piece), span.data, capacity);
    return CODE_RT_BOX(CODE_RT_TAG_STRING, piece);
}

CODE_RT_INLINE CodeRtValue copy_piece(CodeRtString *s, CodeRtBytes span, size_t length) {
    size_t readable = s->capacity ? (size_t)(code_rt_own_bytes(s) + s->capacity - span.data) : 0;
    if (span.size < SHORT_SLICE && readable >= SHORT_SLICE)
        return short_piece(span, length, SHORT_SLICE);
    if (span.size - SHORT_SLICE < 2 * SHORT_SLICE && readable >= 3 * SHORT_SLICE)
        return short_piece(span, length, 3 * SHORT_SLICE);
    return make_string(span.data, span.size, length);
}

CodeRtValue code_rt_string_piece(CodeRtValue string, CodeRtBytes span) {
    CodeRtString *s = code_rt_as_string(string);
    if (code_rt_is_char(string)) return span.size ? string : EMPTY_STRING;
    size_t length = s->size == s->length ? span.size : code_rt_utf8_length(span.data, span.size);
    return length <= 1 ? make_string(span.data, span.size, length) : copy_piece(s, span, length);
}

CODE_RT_INLINE CodeRtValue slice_string(CodeRtValue string, int64_t start, int64_t end,
                                        bool is_brief) {
    size_t length = (size_t)(end - start);
    if (length <= 1) return length ? code_rt_string_at(string, start) : EMPTY_STRING;
    CodeRtString *s = code_rt_as_string(string);
    if (length == s->length) return code_rt_retain(string);
    CodeRtBytes span = span_of(string, (size_t)start, (size_t)end);
    if (CODE_RT_UNLIKELY(span.size >= SHORTEST_SUBSTRING) &&
        (is_brief || is_worth_sharing(string, span.size)))
        return CODE_RT_BOX(CODE_RT_TAG_STRING, share_bytes(string, span, length));
    return copy_piece(s, span, length);
}

CodeRtValue code_rt_string_slice(CodeRtValue string, int64_t start, int64_t end) {
    return slice_string(string, start, end, false);
}

CodeRtValue code_rt_string_slice_briefly(CodeRtValue string, int64_t start, int64_t end) {
    return slice_string(string, start, end, true);
}

CodeRtValue code_rt_string_slice_take(CodeRtValue string, int64_t start, int64_t end) {
    size_t length = (size_t)(end - start);
    /* A small part of a large block is copied, so that it does not keep the whole alive. */
    if (length <= 1 || !is_unshared_string(string) || (start > 0 && length >= SHORTEST_SUBSTRING) ||
        code_rt_as_string(string)->capacity / 16 > length + 16) {
        CodeRtValue slice = code_rt_string_slice(string, start, end);
        code_rt_release(string);
        return slice;
    }
    CodeRtString *s = code_rt_as_string(string);
    CodeRtBytes span = span_of(string, (size_t)start, (size_t)end);
    if (start) {
        memmove(code_rt_string_bytes(s), span.data, span.size);
        if (s->view) drop_wide_view(s);
    } else if (s->view && s->view->length > length) {
        s->view->length = (uint32_t)length;
    }
    s->size = (uint32_t)span.size;
    s->length = (uint32_t)length;
    s->hash = 0;
    return string;
}
