/* Calling a system library that is loaded only when a link needs it. A program with a computed path
 * holds modules that it may never link, and must start on a machine that lacks their libraries.
 *
 * A library has two files here, named as pkg-config names it. <name>.h lists the functions that the
 * modules call, and is put in front of their units, which then call stubs instead:
 *
 *   #define CODE_RT_ZLIB(F) F(deflate) F(inflate)
 *   CODE_RT_ZLIB(CODE_RT_IMPORT)
 *
 * <name>.c defines the stubs, and the names under which the library is looked for:
 *
 *   CODE_RT_DEFINE_IMPORTS(zlib, CODE_RT_ZLIB, "libz.so.1");
 *
 * The stubs have names of their own, so a user's C module that links the same library never meets
 * them. A library's variables cannot be imported, and a destructor must not call a library that
 * its module never used. This file comes before a unit's _GNU_SOURCE, so
 * it includes no system header. */
#ifndef CODE_RT_IMPORTS_H
#define CODE_RT_IMPORTS_H

#include "../../link/system_library.h"

#define CODE_RT_PRAGMA(text) _Pragma(#text)
#define CODE_RT_IMPORT(function) CODE_RT_PRAGMA(redefine_extname function code_rt_stub_##function)

/* A stub jumps through its slot and touches no argument, so it needs no prototype. It starts with
 * the mark of a branch target, since its address may be taken. */
#if defined(__x86_64__)
#define CODE_RT_JUMP(slot) "endbr64\n jmp *" slot "(%rip)\n"
#elif defined(__aarch64__)
#define CODE_RT_JUMP(slot)                                                                         \
    "hint 34\n adrp x16, " slot "\n ldr x16, [x16, :lo12:" slot "]\n br x16\n"
#else
#error "a link from a computed path needs x86-64 or AArch64"
#endif

/* clang-format off */
#define CODE_RT_STUB(function)                                                                     \
    __attribute__((visibility("hidden"))) void *code_rt_slot_##function;                           \
    __asm__(".pushsection .text.code_rt_stubs, \"ax\", %progbits\n"                                \
            ".balign 4\n"                                                                          \
            ".globl code_rt_stub_" #function "\n"                                                  \
            ".hidden code_rt_stub_" #function "\n"                                                 \
            ".type code_rt_stub_" #function ", %function\n"                                        \
            "code_rt_stub_" #function ":\n" CODE_RT_JUMP("code_rt_slot_" #function)                \
            ".popsection\n");
/* clang-format on */

#define CODE_RT_SLOT(function) {#function, &code_rt_slot_##function},

#define CODE_RT_DEFINE_IMPORTS(name, FUNCTIONS, ...)                                               \
    FUNCTIONS(CODE_RT_STUB)                                                                        \
    static const char *const files[] = {__VA_ARGS__, 0};                                           \
    static const CodeRtImport imports[] = {FUNCTIONS(CODE_RT_SLOT){0, 0}};                         \
    CodeRtSystemLibrary code_rt_library_##name = {files, imports, 0}

#endif
