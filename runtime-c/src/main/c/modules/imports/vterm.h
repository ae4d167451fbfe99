/* What the modules call in libvterm. */
#include "imports.h"

#define CODE_RT_VTERM(F)                                                                           \
    F(vterm_free)                                                                                  \
    F(vterm_input_write)                                                                           \
    F(vterm_new)                                                                                   \
    F(vterm_obtain_screen)                                                                         \
    F(vterm_obtain_state)                                                                          \
    F(vterm_output_set_callback)                                                                   \
    F(vterm_screen_enable_altscreen)                                                               \
    F(vterm_screen_get_cell)                                                                       \
    F(vterm_screen_reset)                                                                          \
    F(vterm_screen_set_callbacks)                                                                  \
    F(vterm_set_size)                                                                              \
    F(vterm_set_utf8)                                                                              \
    F(vterm_state_get_cursorpos)

CODE_RT_VTERM(CODE_RT_IMPORT)
