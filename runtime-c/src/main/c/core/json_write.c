/* Writing JSON, for interpolation and for the modules, with an explicit stack. */
#include "private.h"

typedef struct JsonFrame {
    CodeRtValue container;
    uint32_t next;
    bool started; /* whether a part has been written */
} JsonFrame;

static void write_json_escape(CodeRtBuffer *out, unsigned char c) {
    static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *known = memchr(special, c, sizeof special - 1);
    char escape[] = {'\\', 'u', '0', '0', (char)('0' + (c >> 4)), "0123456789abcdef"[c & 15]};
    if (known) escape[1] = letters[known - special];
    code_rt_buffer_append(out, escape, known ? 2 : sizeof escape);
}

/* How many leading bytes need no escape. */
CODE_RT_INLINE size_t plain_json_prefix(const char *bytes, size_t size) {
    size_t at = 0;
    for (; at + 8 <= size; at += 8) {
        uint64_t special = json_special_bytes(load_word(bytes + at));
        if (special) return at + (size_t)__builtin_ctzll(special) / 8;
    }
    while (at < size && (unsigned char)bytes[at] >= ' ' && bytes[at] != '"' && bytes[at] != '\\')
        at++;
    return at;
}

static CODE_RT_OUT_OF_LINE void write_escaped_string(CodeRtBuffer *out, CodeRtValue string) {
    char spare[8];
    CodeRtBytes text = code_rt_bytes(string, spare);
    code_rt_buffer_append_byte(out, '"');
    for (size_t at = 0; at < text.size;) {
        size_t plain = plain_json_prefix(text.data + at, text.size - at);
        code_rt_buffer_append(out, text.data + at, plain);
        at += plain;
        if (at < text.size) write_json_escape(out, (unsigned char)text.data[at++]);
    }
    code_rt_buffer_append_byte(out, '"');
}

/* A short String is copied in whole words, in the hope that it needs no escape. */
static void write_json_string(CodeRtBuffer *out, CodeRtValue string) {
    if (!code_rt_is_char(string) && code_rt_as_string(string)->size <= 256) {
        size_t size = code_rt_as_string(string)->size, at = 0;
        const char *bytes = code_rt_string_bytes(code_rt_as_string(string));
        char *to = code_rt_buffer_reserve(out, size + 16);
        uint64_t special = 0;
        *to++ = '"';
        for (; at + 8 <= size; at += 8) {
            special |= json_special_bytes(load_word(bytes + at));
            memcpy(to + at, bytes + at, 8);
        }
        special |= json_special_bytes(load_word(bytes + at)) & ~(UINT64_MAX << (size & 7) * 8);
        memcpy(to + at, bytes + at, 8);
        if (!special) {
            to[size] = '"';
            out->size += size + 2;
            return;
        }
    }
    write_escaped_string(out, string);
}

static const char *write_json_scalar(CodeRtBuffer *out, CodeRtValue v, unsigned options) {
    if (code_rt_is_string(v)) {
        write_json_string(out, v);
        return NULL;
    }
    if (options && code_rt_is_number(v)) {
        bool finite = __builtin_isfinite(code_rt_as_number(v));
        if (!finite && options & CODE_RT_JSON_ROUND_TRIP)
            return "it holds a number that is not finite";
        if (options & CODE_RT_JSON_PLAIN_NUMBERS)
            v = finite ? code_rt_number(code_rt_as_number(v) + 0.0) : CODE_RT_NULL;
    }
    code_rt_buffer_commit(out, write_scalar(code_rt_buffer_reserve(out, CODE_RT_NUMBER_ROOM), v));
    return NULL;
}

static void start_json_line(CodeRtBuffer *out, size_t depth) {
    char *to = code_rt_buffer_reserve(out, 1 + 2 * depth);
    *to = '\n';
    memset(to + 1, ' ', 2 * depth);
    out->size += 1 + 2 * depth;
}

/* Writes what comes before the frame's next part and gives that part; or else closes the
 * container and gives CODE_RT_ABSENT. */
CODE_RT_INLINE CodeRtValue advance_json_frame(CodeRtBuffer *out, JsonFrame *frame, size_t depth,
                                              unsigned options) {
    bool object = code_rt_is_object(frame->container), pretty = options & CODE_RT_JSON_PRETTY;
    const CodeRtValue *keys = object ? code_rt_as_object(frame->container)->shape->keys : NULL;
    uint32_t size = container_size(frame->container);
    if (object && options & CODE_RT_JSON_OMIT_CLASS)
        while (frame->next < size && is_class_key(keys[frame->next])) frame->next++;
    if (frame->next == size) {
        if (pretty && frame->started) start_json_line(out, depth - 1);
        code_rt_buffer_append_byte(out, object ? '}' : ']');
        return CODE_RT_ABSENT;
    }
    if (frame->started) code_rt_buffer_append_byte(out, ',');
    frame->started = true;
    if (pretty) start_json_line(out, depth);
    if (object) {
        write_json_string(out, keys[frame->next]);
        memcpy(code_rt_buffer_reserve(out, 2), ": ", 2);
        out->size += pretty ? 2 : 1;
    }
    return container_part_borrow(frame->container, frame->next++);
}

static const char *obstacle_to_round_trip(CodeRtValue container, size_t depth) {
    if (depth == CODE_RT_JSON_MAX_DEPTH) return "it is nested more than 1000 levels deep";
    if (code_rt_is_object(container) && code_rt_shape_repeats(code_rt_as_object(container)->shape))
        return "it holds a repeated key";
    return NULL;
}

static const char *write_json_up_to(CodeRtBuffer *out, CodeRtValue v, unsigned options,
                                    size_t limit) {
    JsonFrame first[16], *frames = first;
    size_t depth = 0, capacity = CODE_RT_COUNT_OF(first);
    const char *problem = NULL;
    for (;;) {
        if (code_rt_is_container(v)) {
            if (options & CODE_RT_JSON_ROUND_TRIP) problem = obstacle_to_round_trip(v, depth);
            if (depth == capacity)
                frames = code_rt_grow_list(frames, first, &capacity, sizeof *frames);
            frames[depth++] = (JsonFrame){v, 0, false};
            code_rt_buffer_append_byte(out, code_rt_is_object(v) ? '{' : '[');
        } else if (v == CODE_RT_ABSENT && depth) {
            depth--;
        } else {
            problem = write_json_scalar(out, v, options);
        }
        if (out->size > limit || out->too_long) problem = "its text is too long";
        if (problem || !depth) break;
        v = advance_json_frame(out, &frames[depth - 1], depth, options);
    }
    if (frames != first) free(frames);
    return problem;
}

const char *code_rt_json_write(CodeRtBuffer *out, CodeRtValue v, unsigned options) {
    return write_json_up_to(out, v, options, CODE_RT_MAX_STRING);
}
