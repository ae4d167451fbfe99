/* What the terminal shows, and the bytes that turn that into the next frame. */
#ifndef CODE_RT_FRAME_H
#define CODE_RT_FRAME_H

#include "session.h"

#pragma GCC visibility push(hidden)

/* The fields of a `Draw`, as the program gave them. */
typedef struct CodeRtPicture {
    CodeRtValue rows, overlays, cursor_row, cursor_col;
} CodeRtPicture;

typedef struct CodeRtFrame CodeRtFrame;

/* A frame that differs from any picture in every row. The caller frees it with code_rt_frame_free.
 */
CodeRtFrame *code_rt_frame_new(CodeRtGridSize size);
void code_rt_frame_free(CodeRtFrame *frame);

bool code_rt_frame_has_size(const CodeRtFrame *frame, CodeRtGridSize size);

/* Makes the frame show the picture, appends what does the same to the terminal, and returns how
 * many rows changed. */
int code_rt_frame_update(CodeRtFrame *frame, const CodeRtPicture *picture, CodeRtBuffer *out);

#pragma GCC visibility pop

#endif
