/* Stands in for the static data of a compiled program. */
#include "check.h"

#define LITERAL(name) CODE_RT_BOX(CODE_RT_TAG_LITERAL, &name##_text)
#define WORD(name) static CODE_RT_DEFINE_LITERAL(name##_text, sizeof #name - 1, #name)
#define KEYS(...) ((CodeRtValue[]){__VA_ARGS__})
#define SHAPE(name, handler, class_name, ...)                                                      \
    CodeRtShape name =                                                                             \
        CODE_RT_COMPILED_SHAPE(name, __LINE__, sizeof KEYS(__VA_ARGS__) / sizeof(CodeRtValue),     \
                               handler, class_name, KEYS(__VA_ARGS__))
#define C CODE_RT_CHAR
#define BY_NAME CODE_RT_HANDLER_BY_NAME

WORD(_class);
WORD(source);
WORD(message);
WORD(innerException);
WORD(Exception);
WORD(Ping);
WORD(Pong);
WORD(label);
#define GREEK "αβγδεζηθικλμνξοπρστυφχψω"
static CODE_RT_DEFINE_LITERAL(greek_text, 96, GREEK GREEK GREEK GREEK);

const CodeRtValue label_key = LITERAL(label), greek_literal = LITERAL(greek);

SHAPE(code_rt_exception_shape, CODE_RT_NO_HANDLER, LITERAL(Exception), LITERAL(_class),
      LITERAL(source), LITERAL(message), LITERAL(innerException));
CodeRtShape empty_shape = CODE_RT_COMPILED_SHAPE(empty_shape, 0, 0, BY_NAME, 0, NULL);
SHAPE(x_shape, BY_NAME, 0, C('x'));
SHAPE(xy_shape, BY_NAME, 0, C('x'), C('y'));
SHAPE(ping_shape, 0, LITERAL(Ping), LITERAL(_class));
SHAPE(ping_x_shape, 0, LITERAL(Ping), LITERAL(_class), C('x'));
SHAPE(pong_x_shape, 1, LITERAL(Pong), LITERAL(_class), C('x'));
SHAPE(classless_x_shape, BY_NAME, 0, LITERAL(_class), C('x'));
SHAPE(wide_shape, BY_NAME, 0, C('a'), C('b'), C('c'), C('d'), C('e'), C('f'), C('g'), C('h'),
      C('i'), C('j'), C('k'), C('l'), C('m'), C('n'), C('o'), C('p'), C('q'), C('a'));

static CodeRtShape *const shapes[] = {&code_rt_exception_shape,
                                      &empty_shape,
                                      &x_shape,
                                      &xy_shape,
                                      &ping_shape,
                                      &ping_x_shape,
                                      &pong_x_shape,
                                      &classless_x_shape,
                                      &wide_shape};

static const CodeRtPacking packings[] = {
    {&xy_shape, 16, {{CODE_RT_LAYOUT_INT32, 8}, {CODE_RT_LAYOUT_BOXED, 0}}},
    {&ping_x_shape, 1, {{CODE_RT_LAYOUT_BOOLEAN, 0}}}};

const CodeRtSite first_site = {"a.code\0assert total = 9", 14, 1},
                 tabbed_site = {"a.code\0é =\t[ 1 / 0]", 3, 7};

const CodeRtProgram code_rt_program = {.shapes = shapes,
                                       .shape_count = sizeof shapes / sizeof *shapes,
                                       .packings = packings,
                                       .handlers = KEYS(LITERAL(Ping), LITERAL(Pong)),
                                       .handler_count = 2};
