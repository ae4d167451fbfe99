/* A guest that knows only code_module_set_host. `Use { ref, particle }` links and emits. */
#include "fields.h"

#include <pthread.h>

static const CodeHostVtable *host;
static void *context;
static CodeHostModule module;
static double pushes;

uint32_t code_module_abi_version(void) {
    return CODE_ABI_VERSION;
}

void code_module_set_host(const CodeHostVtable *new_host, void *new_context) {
    host = new_host;
    context = new_context;
}

/* Only what came from the host owns anything. */
void code_release(CodeValue *v) {
    if (v->heap) module.release(module.ctx, v);
}

static void *emit_again(void *out) {
    module.dispatch(module.ctx, out, &PARTICLE("Any", "n", NOTHING));
    return NULL;
}

void code_module_dispatch(CodeValue *out, const CodeValue *particle) {
    if (is_class(particle, "FromThread")) {
        pthread_t thread;
        CHECK(!pthread_create(&thread, NULL, emit_again, out) && !pthread_join(thread, NULL));
    } else if (is_class(particle, "Sour")) {
        static const char *keys[] = {"_class", "message"};
        static Slot parts[] = {{{.tag = CODE_STR, .str = "Exception"}},
                               {{.tag = CODE_STR, .str = "sour"}}};
        *out = (CodeValue){.tag = CODE_OBJECT, .len = 2, .keys = keys, .items = parts};
    } else if (!is_class(particle, "Use")) {
        *out = NUMBER(pushes += is_class(particle, "Hello"));
    } else if (!host) {
        *out = TEXT("unhosted");
    } else if (!host->resolve(context, field(particle, "ref")->str, &module)) {
        *out = TEXT("opens the file itself");
    } else {
        module.dispatch(module.ctx, out, field(particle, "particle"));
    }
}
