/* Calls, failures and the limits on recursion. */

/* Generated code declares a local for every result, read or not. */
#define CODE_RT_LOCAL __attribute__((unused))

CODE_RT_INLINE bool code_rt_has_stack(void) {
    uintptr_t position;
    /* Asking for the frame's address would cost every caller a frame pointer. */
#if defined(__x86_64__)
    __asm__("mov %%rsp, %0" : "=r"(position));
#elif defined(__aarch64__)
    __asm__("mov %0, sp" : "=r"(position));
#else
    position = (uintptr_t)__builtin_frame_address(0);
#endif
    return position >= code_rt_state.stack_limit;
}

/* Counts one more unfinished invocation of the handler of `class_name`, or fails. */
CODE_RT_INLINE bool code_rt_enter(uint32_t *depth, CodeRtValue class_name) {
    if (CODE_RT_UNLIKELY(*depth >= CODE_RT_MAX_DEPTH || !code_rt_has_stack())) {
        code_rt_fail_check(*depth >= CODE_RT_MAX_DEPTH ? CODE_RT_CHECK_DEPTH : CODE_RT_CHECK_STACK,
                           class_name);
        return false;
    }
    ++*depth;
    return true;
}

CODE_RT_INLINE CodeRtValue code_rt_catch(void) {
    CodeRtValue answer = code_rt_state.pending;
    code_rt_state.pending = 0;
    return answer;
}
