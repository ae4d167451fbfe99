/* The tables are opened when they are first needed. */
#define _GNU_SOURCE
#include "unicode.h"

/* A pure particle has no instance to keep this in; and it changes no answer. */
static locale_t unicode;

__attribute__((destructor)) static void close_tables(void) {
    if (unicode) freelocale(unicode);
}

locale_t code_rt_unicode(void) {
    if (!unicode) unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!unicode) unicode = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
    if (!unicode)
        code_rt_fail("text beyond ASCII needs the locale C.UTF-8, which is not installed");
    return unicode;
}
