/* code_json_write. A hand-written module has no core/, so this has only the C library to use, and
 * it uses none of it that depends on the locale. */
#include "walk.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

/* `size` goes on counting when the room has run out. */
typedef struct CodeAbiWriter {
    char *out;
    long long size, capacity;
} CodeAbiWriter;

static inline void code_abi_put(CodeAbiWriter *writer, char c) {
    if (writer->size < writer->capacity) writer->out[writer->size] = c;
    writer->size++;
}

static inline void code_abi_put_text(CodeAbiWriter *writer, const char *text) {
    while (*text) code_abi_put(writer, *text++);
}

static inline void code_abi_put_quoted(CodeAbiWriter *writer, const char *text) {
    static const char special[] = "\"\\\n\t\r\b\f", letters[] = "\"\\ntrbf";
    code_abi_put(writer, '"');
    for (; *text; text++) {
        if ((unsigned char)*text >= ' ' && *text != '"' && *text != '\\') {
            code_abi_put(writer, *text);
            continue;
        }
        const char *found = strchr(special, *text);
        char escape[8] = {'\\', found ? letters[found - special] : '\0'};
        if (!found) snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*text);
        code_abi_put_text(writer, escape);
    }
    code_abi_put(writer, '"');
}

/* Written without a point, which is the one thing that a locale changes. */
static inline bool code_abi_reads_back(unsigned long long digits, int exponent, double n) {
    char text[40];
    snprintf(text, sizeof text, "%llue%d", digits, exponent);
    return strtod(text, NULL) == n;
}

/* The fewest digits such that digits * 10^*exponent reads back as n, which is positive and finite;
 * there may be zeros at their end. A tie goes to the larger. */
static inline unsigned long long code_abi_shortest(double n, int *exponent) {
    char exact[64];
    snprintf(exact, sizeof exact, "%.40e", n);
    const char *mark = strrchr(exact, 'e'), *rest = mark - 40;
    unsigned long long digits = (unsigned long long)(exact[0] - '0');
    *exponent = atoi(mark + 1);
    for (int count = 1;; count++, --*exponent) {
        /* Any DBL_DIG digits survive a normal double, so fewer would show as trailing zeros. */
        if (count >= DBL_DIG || n < DBL_MIN) {
            bool up = *rest >= '5';
            if (count == 17 || code_abi_reads_back(digits + up, *exponent, n)) return digits + up;
            if (code_abi_reads_back(digits + !up, *exponent, n)) return digits + !up;
        }
        digits = digits * 10 + (unsigned long long)(*rest++ - '0');
    }
}

static inline void code_abi_put_number(CodeAbiWriter *writer, double n) {
    if (!isnan(n) && signbit(n)) {
        code_abi_put(writer, '-');
        n = -n;
    }
    if (!isfinite(n)) {
        code_abi_put_text(writer, isnan(n) ? "NaN" : "inf");
        return;
    }
    int exponent = 0;
    bool whole = n < 1e15 && n == (double)(long long)n;
    unsigned long long digits = whole ? (unsigned long long)n : code_abi_shortest(n, &exponent);
    for (; exponent < 0 && digits % 10 == 0; exponent++) digits /= 10;
    char text[24];
    int count = snprintf(text, sizeof text, "%llu", digits), point = count + exponent;
    for (int i = point > 0 ? 0 : point - 1; i < count || i < point; i++) {
        if (i == point) code_abi_put(writer, '.');
        code_abi_put(writer, i >= 0 && i < count ? text[i] : '0');
    }
}

/* Writes a scalar, or opens a container. */
static inline void code_abi_put_one(CodeAbiWriter *writer, CodeAbiWalk *walk, const CodeValue *v) {
    if (code_abi_is_container(v)) {
        code_abi_put(writer, v->tag == CODE_ARRAY ? '[' : '{');
        code_abi_walk_enter(walk, v);
    } else if (v->tag == CODE_NUMBER) {
        code_abi_put_number(writer, v->number);
    } else if (v->tag != CODE_STR) {
        code_abi_put_text(writer, v->tag == CODE_NULL ? "null" : v->boolean ? "true" : "false");
    } else if (walk->depth > 0) {
        code_abi_put_quoted(writer, v->str);
    } else {
        code_abi_put_text(writer, v->str);
    }
}

/* Writes the punctuation up to the next value and returns that, or NULL at the end. */
static inline const CodeValue *code_abi_put_between(CodeAbiWriter *writer, CodeAbiWalk *walk) {
    for (CodeAbiFrame *frame; (frame = code_abi_walk_top(walk)); walk->depth--) {
        const CodeValue *container = frame->container;
        if (frame->next < container->len) {
            if (frame->next > 0) code_abi_put(writer, ',');
            if (container->tag == CODE_OBJECT) {
                code_abi_put_quoted(writer, container->keys[frame->next]);
                code_abi_put(writer, ':');
            }
            return code_abi_walk_next(frame);
        }
        code_abi_put(writer, container->tag == CODE_ARRAY ? ']' : '}');
    }
    return NULL;
}

CODE_ABI_API long long code_json_write(const CodeValue *v, char *out, long long cap) {
    CodeAbiWriter writer = {out, 0, cap};
    CodeAbiWalk walk;
    code_abi_walk_start(&walk);
    while (v && writer.size < cap && !code_abi_flaw(&walk, v)) {
        code_abi_put_one(&writer, &walk, v);
        v = code_abi_put_between(&writer, &walk);
    }
    code_abi_walk_end(&walk);
    bool complete = !v && writer.size < cap;
    if (cap > 0) out[complete ? writer.size : 0] = '\0';
    return complete ? writer.size : -1;
}
