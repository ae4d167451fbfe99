/* Making and finding shapes. A function that returns a shape returns a reference to it. */
#ifndef CODE_RT_SHAPE_H
#define CODE_RT_SHAPE_H

#include "object.h"

/* The String "_class". */
extern const CodeRtStatic code_rt_static_class_key;
#define code_rt_class_key (*(const CodeRtValue *)&code_rt_static_class_key)

/* The shape for these keys, which may repeat: a compiled one if the program has it, with the class
 * `class_name` if that is a String, the first key is `_class` and there is such a shape. */
CodeRtShape *code_rt_shape_for(const CodeRtValue *keys, size_t count, CodeRtValue class_name);

/* Whether some key occurs twice. */
bool code_rt_shape_repeats(const CodeRtShape *shape);

void code_rt_shape_destroy(CodeRtShape *shape);

CODE_RT_INLINE CodeRtShape *code_rt_shape_retain(CodeRtShape *shape) {
    if (shape->count) shape->count++;
    return shape;
}

CODE_RT_INLINE void code_rt_shape_release(CodeRtShape *shape) {
    if (shape->count && --shape->count == 0) code_rt_shape_destroy(shape);
}

/* An object of any shape, which it retains. It consumes one value per key. */
CodeRtObject *code_rt_object_in_shape_take(const CodeRtValue *values, CodeRtShape *shape);

/* The first entry with the key `name`, or CODE_RT_ABSENT; also when v is not an Object. */
CodeRtValue code_rt_get_borrow(CodeRtValue v, const char *name);

#endif
