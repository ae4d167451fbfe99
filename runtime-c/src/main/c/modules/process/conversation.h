/* Feeding a child and collecting what it writes. */
#ifndef CODE_RT_CONVERSATION_H
#define CODE_RT_CONVERSATION_H

#include "../support/child.h"

#pragma GCC visibility push(hidden)

/* It starts as all zeros. */
typedef struct CodeRtConversation {
    CodeRtChild child;
    int pipes[3]; /* our ends of its standard streams, or -1 */
    CodeRtBuffer output, errors;
} CodeRtConversation;

/* Starts a child on pipes. It may fail, and then leaves nothing to discard. */
bool code_rt_conversation_start(CodeRtConversation *talk, const CodeRtCommand *command);

/* Returns when the child has ended, but leaves it to be reaped, so that its pid is safe to signal
 * meanwhile. Any thread may call it. */
void code_rt_converse(CodeRtConversation *talk, CodeRtBytes input);

void code_rt_conversation_discard(CodeRtConversation *talk);

#pragma GCC visibility pop

#endif
