/* What the unit tests of core share. Values are written as JSON, with ' standing for ". */
#ifndef CHECK_H
#define CHECK_H

#include "core/core.h"

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)

/* Consumes the value, whose text must be `expected`. */
#define CHECK_TEXT(value, expected) check_text_take(value, expected, __FILE__, __LINE__)

/* The operation must have failed with this message. */
#define CHECK_FAILS(result, message)                                                               \
    (CHECK((result) == CODE_RT_FAILED), CHECK_TEXT(pending_message(), message))

void check(bool holds, const char *condition, const char *file, int line);
void check_text_take(CodeRtValue value, const char *expected, const char *file, int line);
CodeRtValue pending_message(void);

/* A new reference; and one that the suite's end releases. */
CodeRtValue json(const char *text);
CodeRtValue lent(const char *text);
CodeRtValue lend_take(CodeRtValue value);

/* Seeded, from 0 up to `bound`. */
uint32_t random_below(uint32_t bound);

/* The shapes, keys and sites of program.c. */
extern CodeRtShape empty_shape, x_shape, xy_shape, ping_shape, ping_x_shape, pong_x_shape,
    classless_x_shape, wide_shape;
extern const CodeRtValue label_key, greek_literal;
extern const CodeRtSite first_site, tabbed_site;

/* Its packings: { x, y } as an integer and a word, and Ping { x } as a Boolean. */
#define XY_PACKING CODE_RT_LAYOUT_PACKED
#define PING_PACKING ((CodeRtLayout)(CODE_RT_LAYOUT_PACKED + 1))

void test_strings(void);
void test_arrays(void);
void test_sharing(void);
void test_shadows(void);
void test_deleting(void);
void test_packing(void);
void test_objects(void);
void test_operators(void);
void test_json(void);
void test_reports(void);
void convert_numbers(void);

#endif
