/* A module with no runtime at all: its answers are static or borrowed, and some are malformed. */
#include "fields.h"

#ifndef VERSION
#define VERSION CODE_ABI_VERSION
#endif
#ifndef STEP
#define STEP 1
#endif
#ifndef VAR_COUNT
#define VAR_COUNT 2
#endif

static double count, releases;

uint32_t code_module_abi_version(void) {
    return VERSION;
}

const CodeVarList *code_module_vars(void) {
    static const char *names[] = {"zone", "limit"};
    static Slot values[] = {{{.tag = CODE_STR, .str = "north"}}, {{.number = 12}}};
    static CodeVarList list = {VAR_COUNT, names, &values[0].value};
    return &list;
}

/* The flaw is the second element of a list, so that there is work to undo when it is met. */
static CodeValue flawed(const CodeValue *kind) {
    static Slot list[3];
    static const char *no_key[] = {NULL};
    CodeValue outer = {.tag = CODE_ARRAY, .items = list, .len = 3}, *flaw = &list[1].value;
    list[0].value = list[2].value = TEXT("sound");
    *flaw = (CodeValue){.tag = CODE_OBJECT, .items = list, .keys = no_key, .len = 1};
    if (is_text(kind, "tag")) memset(&flaw->tag, 0x55, sizeof flaw->tag);
    if (is_text(kind, "length")) flaw->len = -1;
    if (is_text(kind, "huge")) flaw->len = 1LL << 60;
    if (is_text(kind, "string")) *flaw = TEXT(NULL);
    if (is_text(kind, "items")) *flaw = (CodeValue){.tag = CODE_ARRAY, .len = 1};
    if (is_text(kind, "keys")) flaw->keys = NULL;
    if (is_text(kind, "cycle")) *flaw = outer;
    return outer;
}

void code_module_dispatch(CodeValue *out, const CodeValue *particle) {
    if (is_class(particle, "Count")) *out = NUMBER(count += STEP);
    if (is_class(particle, "Releases")) *out = NUMBER(releases);
    if (is_class(particle, "Flawed")) *out = flawed(field(particle, "kind"));
    if (is_class(particle, "BadText")) *out = TEXT("a\xff!");
    static const char *bad_keys[] = {"k\xff"};
    static Slot zero;
    if (is_class(particle, "BadKey"))
        *out = (CodeValue){.tag = CODE_OBJECT, .len = 1, .keys = bad_keys, .items = &zero};
    if (is_class(particle, "Truthy")) *out = (CodeValue){.tag = CODE_BOOL, .boolean = -8, .len = 9};
    if (is_class(particle, "Say")) printf("%s\n", field(particle, "value")->str);
    if (is_class(particle, "Borrow")) {
        *out = *field(particle, "value");
        out->heap = 0;
    }
    if (is_class(particle, "OddNaN")) memset(&out->number, 0xff, sizeof out->number);
}

#ifndef NO_RELEASE
void code_release(CodeValue *v) {
    (void)v;
    releases++;
}
#endif
