/* The stubs of libvterm. */
#include "vterm.h"

CODE_RT_DEFINE_IMPORTS(vterm, CODE_RT_VTERM, "libvterm.so.0");
