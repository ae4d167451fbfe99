/* The `strings` module. It searches bytes: one character's UTF-8 never occurs inside another's, so
 * a match always starts and ends between characters. */
#define _GNU_SOURCE
#define CODE_RT_UNTERMINATED_TEXT
#define CODE_RT_MODULE strings
#define CODE_RT_CONTRACT "../strings/strings.def"
#include "../framework/contract.h"

#include "../support/ascii.h"
#include "../support/sequences.h"
#include "cells.h"
#include "letter_case.h"

static CodeRtBytes bytes_of(const CodeRtText *text) {
    return (CodeRtBytes){text->data, text->size};
}

static bool is_ascii(const CodeRtText *text) {
    return (size_t)code_rt_string_length(text->value) == text->size;
}

static CodeRtValue recased(const CodeRtText *text, CodeRtCase wanted, const char *ending) {
    if (is_ascii(text) && !ending) return code_rt_ascii_in_case(bytes_of(text), wanted);
    CodeRtBuffer buffer = {0};
    if (!code_rt_append_in_case(&buffer, bytes_of(text), wanted)) {
        code_rt_buffer_discard(&buffer);
        return CODE_RT_FAILED;
    }
    if (ending) code_rt_buffer_append_c(&buffer, ending);
    return code_rt_buffer_finish(&buffer);
}

/* Where `search` next occurs from `from` on, or NULL. */
static const char *next_match(const CodeRtText *text, const char *from, const CodeRtText *search) {
    return code_rt_find_bytes((CodeRtBytes){from, (size_t)(text->data + text->size - from)},
                              bytes_of(search));
}

/* The String of a stretch of a text's bytes. */
static CodeRtValue piece_of(const CodeRtText *text, const char *from, const char *to) {
    return code_rt_string_piece(text->value, (CodeRtBytes){from, (size_t)(to - from)});
}

/* The position of the first match, or -1, as a Number. */
static CodeRtValue position_of(CodeRtBytes text, CodeRtBytes search, bool all_ascii) {
    const char *match = code_rt_find_bytes(text, search);
    if (!match) return code_rt_number(-1);
    size_t offset = (size_t)(match - text.data);
    return code_rt_number((double)(all_ascii ? offset : code_rt_utf8_length(text.data, offset)));
}

/* The same in any case, which may fail. Folding keeps positions, though not offsets. */
static CodeRtValue folded_position_of(CodeRtBytes text, CodeRtBytes search) {
    char short_text[CODE_RT_SHORT_FOLD], short_search[CODE_RT_SHORT_FOLD];
    if (code_rt_fold_short_ascii(short_text, text) &&
        code_rt_fold_short_ascii(short_search, search))
        return position_of((CodeRtBytes){short_text, text.size},
                           (CodeRtBytes){short_search, search.size}, true);
    CodeRtBuffer haystack = {0}, needle = {0};
    CodeRtValue position = CODE_RT_FAILED;
    if (code_rt_append_in_case(&haystack, text, CODE_RT_FOLDED) &&
        code_rt_append_in_case(&needle, search, CODE_RT_FOLDED))
        position = position_of((CodeRtBytes){haystack.data, haystack.size},
                               (CodeRtBytes){needle.data, needle.size}, false);
    code_rt_buffer_discard(&haystack);
    code_rt_buffer_discard(&needle);
    return position;
}

static CodeRtValue folded_contains(CodeRtBytes text, CodeRtBytes search) {
    CodeRtValue position = folded_position_of(text, search);
    return position == CODE_RT_FAILED ? position
                                      : code_rt_boolean(code_rt_as_number(position) >= 0);
}

/* As many characters from one end of the text as `search` has, or all of them. */
static CodeRtBytes end_as_long_as(const CodeRtText *text, const CodeRtText *search, bool last) {
    size_t length = (size_t)code_rt_string_length(search->value), size = 0;
    if (!last)
        return (CodeRtBytes){text->data, code_rt_utf8_offset(text->data, text->size, length)};
    while (length > 0 && size < text->size)
        length -= (text->data[text->size - ++size] & 0xc0) != 0x80;
    return (CodeRtBytes){text->data + text->size - size, size};
}

static CodeRtValue matches_end(const CodeRtText *text, const CodeRtText *search, bool last,
                               bool ignore_case) {
    if (ignore_case) return folded_contains(end_as_long_as(text, search, last), bytes_of(search));
    if (search->size > text->size) return CODE_RT_FALSE;
    const char *end = text->data + (last ? text->size - search->size : 0);
    return code_rt_boolean(memcmp(end, search->data, search->size) == 0);
}

HANDLE(Length) {
    return code_rt_number((double)code_rt_string_length(in->value.value));
}

HANDLE(Width) {
    int64_t cells = code_rt_cells(bytes_of(&in->value));
    return cells < 0 ? CODE_RT_FAILED : code_rt_number((double)cells);
}

HANDLE(Upper) {
    return recased(&in->value, CODE_RT_UPPER, NULL);
}

HANDLE(Lower) {
    return recased(&in->value, CODE_RT_LOWER, NULL);
}

HANDLE(Shout) {
    return recased(&in->value, CODE_RT_UPPER, "!");
}

HANDLE(Trim) {
    CodeRtBytes trimmed = code_rt_trimmed(in->value.data, in->value.size);
    if (trimmed.size == in->value.size) return code_rt_retain(in->value.value);
    /* Each blank is one byte and one character. */
    int64_t before = trimmed.data - in->value.data,
            blanks = (int64_t)(in->value.size - trimmed.size);
    return code_rt_string_slice(in->value.value, before,
                                before + code_rt_string_length(in->value.value) - blanks);
}

HANDLE(Split) {
    CodeRtArray *pieces = code_rt_array_new(CODE_RT_LAYOUT_BOXED, 8);
    for (const char *from = in->value.data;;) {
        const char *match = next_match(&in->value, from, &in->separator);
        if (pieces->length == CODE_RT_MAX_ELEMENTS) {
            code_rt_release(code_rt_box_array(pieces));
            return code_rt_fail_too_many();
        }
        if (pieces->length == pieces->room) pieces = code_rt_array_make_room_take(pieces);
        ((CodeRtValue *)pieces->items)[pieces->length++] =
            piece_of(&in->value, from, match ? match : in->value.data + in->value.size);
        if (!match) return code_rt_box_array(pieces);
        from = match + in->separator.size;
    }
}

/* A String to be written, or NULL if that size is too long. */
static CodeRtString *new_string(uint64_t size, uint64_t length) {
    return code_rt_string_new(size > SIZE_MAX ? SIZE_MAX : (size_t)size, (size_t)length);
}

static char *put_bytes(char *out, const char *from, const char *to) {
    code_rt_copy_bytes(out, from, (size_t)(to - from));
    return out + (to - from);
}

static char *put_text(char *out, const CodeRtText *text) {
    return put_bytes(out, text->data, text->data + text->size);
}

/* It measures first, so that the result is written once, in its place. */
HANDLE(Join) {
    uint64_t gaps = in->value->length ? in->value->length - 1 : 0, size = gaps * in->separator.size;
    uint64_t length = gaps * (uint64_t)code_rt_string_length(in->separator.value);
    CodeRtText piece;
    for (uint32_t i = 0; i < in->value->length; i++) {
        CodeRtValue element = code_rt_element_borrow(in->value, i);
        if (!code_rt_is_string(element))
            return code_rt_fail("element %u must be a string, but is %s", i,
                                code_rt_describe_kind(element));
        code_rt_view_text(&piece, element);
        size += piece.size;
        length += (uint64_t)code_rt_string_length(element);
    }
    CodeRtString *joined = new_string(size, length);
    if (!joined) return CODE_RT_FAILED;
    char *end = code_rt_own_bytes(joined);
    for (uint32_t i = 0; i < in->value->length; i++) {
        code_rt_view_text(&piece, code_rt_element_borrow(in->value, i));
        end = put_text(i > 0 ? put_text(end, &in->separator) : end, &piece);
    }
    return code_rt_string_finish(joined);
}

HANDLE(Contains) {
    if (in->ignore_case) return folded_contains(bytes_of(&in->value), bytes_of(&in->search));
    return code_rt_boolean(next_match(&in->value, in->value.data, &in->search));
}

HANDLE(StartsWith) {
    return matches_end(&in->value, &in->search, false, in->ignore_case);
}

HANDLE(EndsWith) {
    return matches_end(&in->value, &in->search, true, in->ignore_case);
}

/* Folding all the rest, or counting up to `start`, would make a loop over the matches quadratic. So
 * this searches ever longer slices. */
static CodeRtValue position_in_slices(const IndexOfFields *in, int64_t start, int64_t length) {
    CodeRtBytes search = bytes_of(&in->search);
    for (int64_t reach = 64 + (int64_t)search.size;; reach *= 4) {
        int64_t end = reach < length - start ? start + reach : length;
        CodeRtText slice;
        code_rt_view_text(&slice, code_rt_string_slice(in->value.value, start, end));
        CodeRtValue found = in->ignore_case ? folded_position_of(bytes_of(&slice), search)
                                            : position_of(bytes_of(&slice), search, false);
        code_rt_release(slice.value);
        if (found != code_rt_number(-1) || end == length) return found;
    }
}

HANDLE(IndexOf) {
    CodeRtBytes text = bytes_of(&in->value), search = bytes_of(&in->search);
    int64_t length = code_rt_string_length(in->value.value);
    if (in->start > length) return code_rt_number(-1);
    int64_t start = code_rt_slice_bound(in->start, length);
    bool all_ascii = is_ascii(&in->value);
    CodeRtValue found =
        in->ignore_case || (start > 0 && !all_ascii)
            ? position_in_slices(in, start, length)
            : position_of((CodeRtBytes){text.data + start, text.size - (size_t)start}, search,
                          all_ascii);
    if (found == CODE_RT_FAILED || found == code_rt_number(-1)) return found;
    return code_rt_number(code_rt_as_number(found) + (double)start);
}

HANDLE(Replace) {
    const char *from = in->value.data, *match = next_match(&in->value, from, &in->search);
    if (!match) return code_rt_retain(in->value.value);
    uint64_t count = 0;
    for (const char *at = match; at; at = next_match(&in->value, at + in->search.size, &in->search))
        count++;
    uint64_t size = in->value.size - count * in->search.size + count * in->replacement.size;
    int64_t gain =
        code_rt_string_length(in->replacement.value) - code_rt_string_length(in->search.value);
    CodeRtString *replaced = new_string(
        size, (uint64_t)(code_rt_string_length(in->value.value) + (int64_t)count * gain));
    if (!replaced) return CODE_RT_FAILED;
    char *end = code_rt_own_bytes(replaced);
    for (; match; match = --count ? next_match(&in->value, from, &in->search) : NULL) {
        end = put_text(put_bytes(end, from, match), &in->replacement);
        from = match + in->search.size;
    }
    put_bytes(end, from, in->value.data + in->value.size);
    return code_rt_string_finish(replaced);
}

HANDLE(Slice) {
    int64_t length = code_rt_string_length(in->value.value);
    CodeRtSpan span = code_rt_slice_span(in->start, in->has_end, in->end, length);
    return code_rt_string_slice(in->value.value, span.start, span.end);
}

/* A wide character that would overshoot gives way to a blank. The last one keeps its marks. */
static void append_fill(CodeRtBuffer *padded, const PadFields *in, int64_t missing) {

    for (const char *fill = in->fill.data; missing >= 0 && !padded->too_long;) {
        const char *start = fill;
        uint32_t c = code_rt_utf8_read(&fill);
        int64_t width = in->cells ? code_rt_cells((CodeRtBytes){start, (size_t)(fill - start)}) : 1;
        if (missing == 0 && (width > 0 || start == in->fill.data)) break;
        code_rt_buffer_append_char(padded, width > missing ? ' ' : c);
        missing -= width;
        if (fill == in->fill.data + in->fill.size) fill = in->fill.data;
    }
}

static CodeRtValue padded_with_byte(const CodeRtText *text, char fill, int64_t missing, bool left) {
    size_t added = missing > CODE_RT_MAX_STRING ? CODE_RT_MAX_STRING + (size_t)1 : (size_t)missing;
    CodeRtString *padded =
        code_rt_string_new(text->size + added, (size_t)code_rt_string_length(text->value) + added);
    if (!padded) return CODE_RT_FAILED;
    char *bytes = code_rt_own_bytes(padded);
    memset(bytes + (left ? 0 : text->size), fill, added);
    put_text(bytes + (left ? added : 0), text);
    return code_rt_string_finish(padded);
}

HANDLE(Pad) {
    bool left = code_rt_spells(in->side.data, in->side.size, "left");
    if (!left && !code_rt_spells(in->side.data, in->side.size, "right"))
        return code_rt_fail("'side' must be \"left\" or \"right\", but is \"%.*s\"",
                            (int)in->side.size, in->side.data);
    int64_t fill_width = in->cells ? code_rt_cells(bytes_of(&in->fill)) : 1;
    if (fill_width == 0) return code_rt_fail("'fill' must take at least one cell");
    if (fill_width < 0) return CODE_RT_FAILED;
    int64_t width =
        in->cells ? code_rt_cells(bytes_of(&in->value)) : code_rt_string_length(in->value.value);
    if (width < 0) return CODE_RT_FAILED;
    if (width >= in->width) return code_rt_retain(in->value.value);

    if (in->fill.size == 1 && in->fill.data[0] >= ' ' && in->fill.data[0] <= '~')
        return padded_with_byte(&in->value, in->fill.data[0], in->width - width, left);
    CodeRtBuffer padded = {0};
    if (!left) code_rt_buffer_append(&padded, in->value.data, in->value.size);
    append_fill(&padded, in, in->width - width);
    if (left) code_rt_buffer_append(&padded, in->value.data, in->value.size);
    return code_rt_buffer_finish(&padded);
}

HANDLE(Compare) {
    return code_rt_number(code_rt_compare_strings(in->value.value, in->other.value));
}

HANDLE(CodePoints) {
    return code_rt_box_array(code_rt_code_points(in->value.value));
}

HANDLE(FromCodePoints) {
    static const CodeRtRule code_point = CODE_RT_RULE_WHOLE(0, 0x10ffff);
    CodeRtBuffer text = {0};
    for (uint32_t i = 0; i < in->value->length; i++) {
        int64_t code;
        if (!code_rt_field_whole(&code, code_rt_element_borrow(in->value, i), code_point) ||
            (code >= 0xd800 && code <= 0xdfff)) {
            code_rt_buffer_discard(&text);
            return code_rt_fail("element %u is not the code point of a character", i);
        }
        if (in->value->length == 1) return CODE_RT_CHAR((uint32_t)code);
        code_rt_buffer_append_char(&text, (uint32_t)code);
    }
    return code_rt_buffer_finish(&text);
}

HANDLE(UrlEncode) {
    static const char hex_digits[] = "0123456789ABCDEF";
    CodeRtBuffer encoded = {0};
    for (size_t i = 0; i < in->value.size; i++) {
        unsigned char byte = (unsigned char)in->value.data[i];
        if (code_rt_is_word_byte((char)byte, "-._~")) {
            code_rt_buffer_append_byte(&encoded, (char)byte);
        } else {
            char escape[] = {'%', hex_digits[byte >> 4], hex_digits[byte & 15]};
            code_rt_buffer_append(&encoded, escape, sizeof escape);
        }
    }
    return code_rt_buffer_finish(&encoded);
}

/* The byte that two hexadecimal digits spell, or -1.  */
static int escaped_byte(const char *digits) {
    int high = code_rt_hex_digit(digits[0]), low = high < 0 ? -1 : code_rt_hex_digit(digits[1]);
    return low < 0 ? -1 : high * 16 + low;
}

HANDLE(UrlDecode) {
    CodeRtBuffer decoded = {0};
    for (size_t i = 0; i < in->value.size; i++) {
        int byte = (unsigned char)in->value.data[i];
        if (byte == '%') {
            byte = i + 2 < in->value.size ? escaped_byte(in->value.data + i + 1) : -1;
            if (byte < 0) {
                code_rt_buffer_discard(&decoded);
                return code_rt_fail("the '%%' at position %zu lacks its two hexadecimal digits",
                                    code_rt_utf8_length(in->value.data, i));
            }
            i += 2;
        }
        code_rt_buffer_append_byte(&decoded, (char)byte);
    }
    if (code_rt_is_utf8(code_rt_buffer_c(&decoded), decoded.size))
        return code_rt_buffer_finish(&decoded);
    code_rt_buffer_discard(&decoded);
    return code_rt_fail("the escaped bytes are not UTF-8");
}

HANDLE(Echo) {
    return code_rt_retain(in->value);
}

DEFINE_MODULE();
