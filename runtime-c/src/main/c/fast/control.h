/* Calls, failures and the limits on recursion. */

/* Generated code declares a local for every result, read or not. */
#define CODE_RT_LOCAL __attribute__((unused))

/* For what must be part of its caller's frame, even without optimisation. */
#ifdef __wasm__
#define CODE_RT_IN_CALLER static inline __attribute__((always_inline, unused))
#else
#define CODE_RT_IN_CALLER CODE_RT_INLINE
#endif

CODE_RT_IN_CALLER bool code_rt_has_stack(void) {
    uintptr_t position;
    /* Asking for the frame's address would cost every caller a frame pointer. */
#if defined(__x86_64__)
    __asm__("mov %%rsp, %0" : "=r"(position));
#elif defined(__aarch64__)
    __asm__("mov %0, sp" : "=r"(position));
#elif defined(__wasm__)
    /* Frames are on the engine's stack, which cannot be seen. This much of ours stands for one. */
    char ballast[1024];
    __asm__("" : "=r"(position) : "0"(ballast));
#else
    position = (uintptr_t)__builtin_frame_address(0);
#endif
    return position >= code_rt_state.stack_limit;
}

/* Counts one more unfinished invocation of the handler of `class_name`, or fails. */
CODE_RT_IN_CALLER bool code_rt_enter(uint32_t *depth, CodeRtValue class_name) {
    if (CODE_RT_UNLIKELY(*depth >= CODE_RT_MAX_DEPTH || !code_rt_has_stack())) {
        code_rt_fail_check(*depth >= CODE_RT_MAX_DEPTH ? CODE_RT_CHECK_DEPTH : CODE_RT_CHECK_STACK,
                           class_name);
        return false;
    }
    ++*depth;
    return true;
}

/* Whether code_rt_drain could have anything to do. */
CODE_RT_INLINE bool code_rt_has_pushes(void) {
    return __atomic_load_n(&code_rt_state.has_news, __ATOMIC_RELAXED) | code_rt_state.must_poll;
}

CODE_RT_INLINE bool code_rt_fast_is_link_to(CodeRtValue v, const struct CodeRtModule *module,
                                            CodeRtLinkCache *cache) {
    return CODE_RT_LIKELY(code_rt_is_object(v) && code_rt_as_object(v)->shape == cache->shape &&
                          code_rt_slots(code_rt_as_object(v))[0] == cache->number &&
                          code_rt_state.unlinkings == cache->unlinkings) ||
           code_rt_is_link_to(v, module, cache);
}
