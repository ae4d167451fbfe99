/* code_move. It is apart from values.c because the first version of the header lacks it, so a
 * static library cannot count on its program to supply it. */
#include "base.h"

CODE_ABI_API void code_move(CodeValue *out, CodeValue *src) {
    if (out == src) return;
    /* Emptied first, because src may be a part of *out. */
    CodeValue moved = *src;
    memset(src, 0, sizeof *src);
    code_release(out);
    *out = moved;
}
