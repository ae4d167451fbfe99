/* What the modules call in PCRE2. */
#include "imports.h"

#define CODE_RT_PCRE2(F)                                                                           \
    F(pcre2_callout_enumerate_8)                                                                   \
    F(pcre2_code_free_8)                                                                           \
    F(pcre2_compile_8)                                                                             \
    F(pcre2_compile_context_create_8)                                                              \
    F(pcre2_compile_context_free_8)                                                                \
    F(pcre2_get_error_message_8)                                                                   \
    F(pcre2_get_ovector_pointer_8)                                                                 \
    F(pcre2_jit_compile_8)                                                                         \
    F(pcre2_match_8)                                                                               \
    F(pcre2_match_context_create_8)                                                                \
    F(pcre2_match_context_free_8)                                                                  \
    F(pcre2_match_data_create_from_pattern_8)                                                      \
    F(pcre2_match_data_free_8)                                                                     \
    F(pcre2_pattern_info_8)                                                                        \
    F(pcre2_set_callout_8)                                                                         \
    F(pcre2_set_heap_limit_8)                                                                      \
    F(pcre2_set_match_limit_8)                                                                     \
    F(pcre2_set_newline_8)                                                                         \
    F(pcre2_substring_nametable_scan_8)

CODE_RT_PCRE2(CODE_RT_IMPORT)
