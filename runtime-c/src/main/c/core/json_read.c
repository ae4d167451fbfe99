/* Reading JSON (RFC 8259) onto a builder. Each function takes the position to read from and
 * returns the one after what it read, or NULL once it has said what is wrong. */
#include "private.h"

typedef struct JsonReader {
    const char *end;
    bool rounds;
    const char *reason, *culprit;
    CodeRtBuilder builder;
    CodeRtBuffer unescaped;
} JsonReader;

static CODE_RT_COLD const char *refuse_json(JsonReader *r, const char *at, const char *reason) {
    r->culprit = at;
    r->reason = reason;
    return NULL;
}

/* The byte at p, or a NUL, which nothing expects, at the end. */
CODE_RT_INLINE char peek_json(const JsonReader *r, const char *p) {
    return p < r->end ? *p : '\0';
}

/* What people write where JSON has no place for it is named; otherwise, what was expected. */
static CODE_RT_COLD const char *refuse_token(JsonReader *r, const char *at, const char *expected) {
    static const char *const habits[][2] = {{"“", "a curly quote cannot stand for '\"'"},
                                            {"”", "a curly quote cannot stand for '\"'"},
                                            {"'", "a string needs double quotes"},
                                            {"//", "JSON has no comments"},
                                            {"/*", "JSON has no comments"},
                                            {"```", "a Markdown fence is not JSON"},
                                            {"NaN", "JSON has no NaN"},
                                            {"Infinity", "JSON has no Infinity"}};
    if (at == r->end) return refuse_json(r, at, "the text ends too soon");
    for (size_t i = 0; i < CODE_RT_COUNT_OF(habits); i++) {
        size_t size = strlen(habits[i][0]);
        if ((size_t)(r->end - at) >= size && !memcmp(at, habits[i][0], size))
            return refuse_json(r, at, habits[i][1]);
    }
    return refuse_json(r, at, expected);
}

CODE_RT_INLINE const char *skip_json_blanks(const JsonReader *r, const char *p) {
    while (p < r->end && (unsigned char)*p <= ' ' &&
           (*p == ' ' || *p == '\n' || *p == '\t' || *p == '\r'))
        p++;
    return p;
}

/* Passes the text of a string up to a quote or a backslash, adding to *continuations the bytes
 * that start no character. */
CODE_RT_INLINE const char *scan_json_text(JsonReader *r, const char *p, size_t *continuations) {
    for (;;) {
        while (r->end - p >= 8) {
            uint64_t word = load_word(p);
            uint64_t stops = json_special_bytes(word) | (word & CODE_RT_BYTES(0x80));
            if (stops) {
                p += __builtin_ctzll(stops) / 8;
                break;
            }
            p += 8;
        }
        if (p == r->end) return refuse_json(r, p, "a string is not closed");
        if (*p == '"' || *p == '\\') return p;
        if ((unsigned char)*p < ' ')
            return refuse_json(r, p,
                               "a line break or control character in a string needs an escape");
        size_t taken = 1;
        if (*p & 0x80 && !scan_sequence(p, (size_t)(r->end - p), &taken))
            return refuse_json(r, p, "the text is not UTF-8");
        *continuations += taken - 1;
        p += taken;
    }
}

/* The code unit that a \u escape at p stands for, or -1. */
static int32_t json_code_unit(const JsonReader *r, const char *p) {
    if (r->end - p < 6 || p[0] != '\\' || p[1] != 'u') return -1;
    int32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        int digit = code_rt_hex_digit(p[i]);
        if (digit < 0) return -1;
        unit = unit * 16 + digit;
    }
    return unit;
}

static const char *read_json_escape(JsonReader *r, const char *p) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *known = memchr(letters, peek_json(r, p + 1), sizeof letters - 1);
    if (known) {
        code_rt_buffer_append_byte(&r->unescaped, meanings[known - letters]);
        return p + 2;
    }
    int32_t c = json_code_unit(r, p);
    if (c < 0) return refuse_json(r, p, "an escape is not valid");
    if (c >= 0xd800 && c <= 0xdfff) {
        int32_t low = json_code_unit(r, p + 6);
        if (c > 0xdbff || low < 0xdc00 || low > 0xdfff)
            return refuse_json(r, p, "a surrogate escape is not one of a pair");
        c = 0x10000 + ((c - 0xd800) << 10) + (low - 0xdc00);
        p += 6;
    }
    code_rt_buffer_append_char(&r->unescaped, (uint32_t)c);
    return p + 6;
}

/* Puts the whole string in r->unescaped. Its text from `start` up to the escape at p is plain. */
static CODE_RT_OUT_OF_LINE const char *unescape_json(JsonReader *r, const char *start,
                                                     const char *p) {
    size_t continuations = 0;
    r->unescaped.size = 0;
    for (;;) {
        code_rt_buffer_append(&r->unescaped, start, (size_t)(p - start));
        if (*p == '"') return p;
        start = read_json_escape(r, p);
        if (!start || !(p = scan_json_text(r, start, &continuations))) return NULL;
    }
}

CODE_RT_INLINE const char *read_json_string(JsonReader *r, const char *quote, bool key) {
    size_t continuations = 0;
    const char *bytes = quote + 1, *p = scan_json_text(r, bytes, &continuations);
    if (!p) return NULL;
    size_t size = (size_t)(p - bytes), length = size - continuations;
    if (*p == '\\') {
        if (!(p = unescape_json(r, bytes, p))) return NULL;
        bytes = r->unescaped.data;
        size = r->unescaped.size;
        length = code_rt_utf8_length(bytes, size);
    }
    code_rt_builder_push(&r->builder,
                         key ? code_rt_key(bytes, size) : make_string(bytes, size, length));
    return p + 1;
}

/* A key and its colon. */
static const char *read_json_key(JsonReader *r, const char *p) {
    if (peek_json(r, p) != '"') return refuse_token(r, p, "expected a key in double quotes");
    if (!(p = read_json_string(r, p, true))) return NULL;
    p = skip_json_blanks(r, p);
    return peek_json(r, p) == ':' ? p + 1 : refuse_token(r, p, "expected ':' after a key");
}

/* Every integer of this many digits is a Number. */
enum { EXACT_DIGITS = 15 };

/* Whether what follows a number's whole part is at most a point and zeros. */
static bool adds_nothing(const char *p, const char *end) {
    while (p < end && (*p == '.' || *p == '0')) p++;
    return p == end;
}

static CODE_RT_OUT_OF_LINE CodeRtValue long_json_integer(const char *text, size_t size, double n) {
    char printed[CODE_RT_NUMBER_ROOM];
    bool survives = !__builtin_isinf(n) &&
                    (size_t)(code_rt_write_number(printed, n) - printed) == size &&
                    memcmp(printed, text, size) == 0;
    return survives ? code_rt_number(n) : code_rt_string(text, size);
}

/* JSON's numbers are those of code_rt_scan_number with a digit on each side of any point, and
 * with no plus sign or leading zero. */
CODE_RT_INLINE const char *read_json_number(JsonReader *r, const char *start) {
    const char *first = start + (*start == '-');
    uint64_t whole = 0;
    const char *p = gather_digits(first, r->end, &whole);
    char next = peek_json(r, p);
    if (p == first || (*first == '0' && p - first > 1) ||
        (next == '.' && !is_decimal_digit(peek_json(r, p + 1))))
        return refuse_json(r, start, "a number is not valid");
    double n = first == start ? (double)(int64_t)whole : -(double)(int64_t)whole;
    bool is_long = p - first > EXACT_DIGITS;
    if (next == '.' || next == 'e' || next == 'E' || is_long) {
        const char *whole_end = p;
        p = start + code_rt_scan_number(start, (size_t)(r->end - start), &n);
        if (is_long && !r->rounds && adds_nothing(whole_end, p)) {
            code_rt_builder_push(&r->builder,
                                 long_json_integer(start, (size_t)(whole_end - start), n));
            return p;
        }
        if (__builtin_isinf(n)) return refuse_json(r, start, "a number is too large");
    }
    code_rt_builder_push(&r->builder, code_rt_number(n));
    return p;
}

CODE_RT_INLINE const char *read_json_word(JsonReader *r, const char *p, const char *word,
                                          CodeRtValue value) {
    size_t size = strlen(word);
    if ((size_t)(r->end - p) < size || memcmp(p, word, size))
        return refuse_token(r, p, "expected a value");
    code_rt_builder_push(&r->builder, value);
    return p + size;
}

CODE_RT_INLINE const char *read_json_scalar(JsonReader *r, const char *p) {
    char c = peek_json(r, p);
    if (c == '"') return read_json_string(r, p, false);
    if (c == '-' || is_decimal_digit(c)) return read_json_number(r, p);
    if (c == 't') return read_json_word(r, p, "true", CODE_RT_TRUE);
    if (c == 'f') return read_json_word(r, p, "false", CODE_RT_FALSE);
    return read_json_word(r, p, "null", CODE_RT_NULL);
}

/* Text no longer than a String has fewer values than 2^31, and no container or string in it can
 * pass a limit. */
typedef struct JsonLevel {
    uint32_t mark : 31;
    uint32_t object : 1;
} JsonLevel;

static const char *read_json_value(JsonReader *r, const char *p) {
    JsonLevel levels[CODE_RT_JSON_MAX_DEPTH];
    size_t depth = 0;
    for (;;) {
        if (depth && levels[depth - 1].object && !(p = read_json_key(r, p))) return NULL;
        p = skip_json_blanks(r, p);
        char c = peek_json(r, p);
        if (c == '[' || c == '{') {
            if (depth == CODE_RT_JSON_MAX_DEPTH)
                return refuse_json(r, p, "values are nested more than 1000 levels deep");
            levels[depth++] = (JsonLevel){(uint32_t)code_rt_builder_mark(&r->builder), c == '{'};
            p = skip_json_blanks(r, p + 1);
            if (peek_json(r, p) != (c == '{' ? '}' : ']')) continue;
        } else if (!(p = read_json_scalar(r, p))) {
            return NULL;
        }
        /* Close every container that ends here; a comma leads to the next value. */
        for (;; depth--, p++) {
            p = skip_json_blanks(r, p);
            if (!depth) return p;
            JsonLevel level = levels[depth - 1];
            if (peek_json(r, p) == ',') break;
            if (peek_json(r, p) != (level.object ? '}' : ']'))
                return refuse_token(r, p,
                                    level.object ? "expected ',' or '}'" : "expected ',' or ']'");
            if (level.object)
                code_rt_builder_end_object(&r->builder, level.mark, CODE_RT_REPEATS_MERGED);
            else
                code_rt_builder_end_array(&r->builder, level.mark);
        }
        const char *comma = p;
        p = skip_json_blanks(r, p + 1);
        if (peek_json(r, p) == ']' || peek_json(r, p) == '}')
            return refuse_json(r, comma, "a comma cannot follow the last item");
    }
}

static void read_json_text(JsonReader *r, const char *start) {
    size_t size = (size_t)(r->end - start);
    if (size > CODE_RT_MAX_STRING) {
        refuse_json(r, start, "the text is too long");
    } else if (skip_json_blanks(r, start) == r->end) {
        refuse_json(r, r->end, "the text is empty");
    } else if (code_rt_is_utf16(start, size)) {
        refuse_json(r, start, "the text is UTF-16, not UTF-8");
    } else {
        const char *after = read_json_value(r, start);
        if (after && after != r->end) refuse_json(r, after, "there is more after the value");
    }
}

static CODE_RT_COLD CodeRtJsonError locate_json_error(const JsonReader *r, const char *start) {
    CodeRtJsonError error = {r->reason, 1, 1};
    for (const char *p = start; p < r->culprit; p++) {
        if (*p == '\n' || (*p == '\r' && peek_json(r, p + 1) != '\n')) {
            error.line++;
            error.column = 1;
        } else {
            error.column += starts_character(*p);
        }
    }
    return error;
}

static CodeRtValue read_json(const char *bytes, size_t size, bool rounds, CodeRtJsonError *error) {
    if (!size) bytes = "";
    const char *start = bytes + code_rt_utf8_mark(bytes, size);
    JsonReader r;
    r.end = bytes + size;
    r.rounds = rounds;
    r.reason = r.culprit = NULL;
    r.unescaped = (CodeRtBuffer){0};
    code_rt_builder_start(&r.builder);
    read_json_text(&r, start);
    code_rt_buffer_discard(&r.unescaped);
    if (!r.reason) return code_rt_builder_finish(&r.builder);
    code_rt_builder_discard(&r.builder);
    *error = locate_json_error(&r, start);
    return CODE_RT_FAILED;
}

CodeRtValue code_rt_json_read(const char *bytes, size_t size, CodeRtJsonError *error) {
    return read_json(bytes, size, false, error);
}

CodeRtValue code_rt_json_read_rounding(const char *bytes, size_t size, CodeRtJsonError *error) {
    return read_json(bytes, size, true, error);
}
