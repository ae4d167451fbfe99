/* A program as a host: its Offer handler decides what each link of a guest gets, and its Module
 * handler answers for the stand-ins. A guest is given handles, which are made of its number, so it
 * can never reach anything that has been freed. */
#include "links.h"

typedef enum StandInKind {
    STAND_IN_OFFERED,
    STAND_IN_REFUSED,
    /* A module that the host opened for a guest that cannot be told to open its own. */
    STAND_IN_PRIVATE
} StandInKind;

struct StandIn {
    StandInKind kind;
    CodeRtValue name;
    CodeRtLink link; /* of a private one */
};

/* A handle is the guest's number plus one, and below it the position of one of its stand-ins. */
enum { STAND_IN_BITS = 20, MAX_STAND_INS = 1 << STAND_IN_BITS };

static void *handle_for(const Address *guest, size_t stand_in) {
    return (void *)(uintptr_t)((guest->number + 1) << STAND_IN_BITS | stand_in);
}

/* NULL if it has gone, or if its own thread is calling, which may not touch the program. */
static Address *guest_of(void *handle) {
    if (!entry_is_running_here()) return NULL;
    Address *guest = address_find(((uintptr_t)handle >> STAND_IN_BITS) - 1);
    return guest && !guest->stopped ? guest : NULL;
}

static StandIn *stand_in_of(void *handle) {
    Address *guest = guest_of(handle);
    size_t position = (uintptr_t)handle % MAX_STAND_INS;
    return guest && position < guest->stand_in_count ? guest->stand_ins[position] : NULL;
}

static bool has_handler(const char *class_name) {
    for (uint32_t i = 0; i < code_rt_program.handler_count; i++)
        if (string_is(code_rt_program.handlers[i], class_name)) return true;
    return false;
}

/* Dispatches `<class> { app, name }`, with a third field if `particle` is given, which it consumes.
 * This is no step of a trace, and nor can an emit inside it be a root. */
static CodeRtValue ask_program(const char *class_name, const Address *guest, CodeRtValue name,
                               CodeRtValue particle) {
    static const char *const keys[] = {"_class", "app", "name", "particle"};
    CodeRtValue values[] = {string_of(class_name), code_rt_retain(guest->path),
                            code_rt_retain(name), particle};
    bool muted = !links.interaction;
    after_foreign_code();
    links.trace_muted += muted;
    CodeRtValue answer =
        dispatch_take(record_take(keys, values, particle == CODE_RT_ABSENT ? 3 : 4));
    links.trace_muted -= muted;
    before_foreign_code();
    return answer;
}

static CodeRtValue stand_in_answer(Address *guest, StandIn *stand_in, const CodeValue *question) {
    if (stand_in->kind == STAND_IN_REFUSED) {
        char spare[8];
        return code_rt_exception("host", "module '%s' is not offered by the host",
                                 code_rt_bytes(stand_in->name, spare).data);
    }
    CodeRtValue particle = wire_decode(question);
    if (particle == CODE_RT_FAILED) return code_rt_take_pending();
    if (stand_in->kind == STAND_IN_OFFERED)
        return ask_program(has_handler("Organelle") ? "Organelle" : "Module", guest, stand_in->name,
                           particle);
    CodeRtValue answer = stand_in->link.kind->emit(&stand_in->link, particle);
    code_rt_release(particle);
    before_foreign_code();
    return answer;
}

static void stand_in_dispatch(void *handle, CodeValue *out, const CodeValue *particle) {
    StandIn *stand_in = stand_in_of(handle);
    if (!stand_in) {
        code_abi_reset(out, CODE_NULL);
        code_make_exception(
            out, "host",
            entry_is_running_here()
                ? "this module's application has been stopped"
                : "a host's module answers only on the thread that called the guest",
            NULL);
        return;
    }
    Address *guest = guest_of(handle);
    guest->calls++;
    CodeRtValue answer = stand_in_answer(guest, stand_in, particle);
    wire_encode_answer(out, answer);
    code_rt_release(answer);
    address_leave(guest);
}

static void stand_in_release(void *handle, CodeValue *v) {
    (void)handle;
    code_release(v);
}

static const CodeVarList *private_vars(void *handle) {
    StandIn *stand_in = stand_in_of(handle);
    return stand_in ? native_vars(&stand_in->link) : NULL;
}

static int private_serving(void *handle) {
    StandIn *stand_in = stand_in_of(handle);
    return stand_in && link_serving(&stand_in->link);
}

/* "/x/mail-linux-x86_64.so" is "mail". */
static CodeRtValue offer_name(const char *reference) {
    const char *slash = strrchr(reference, '/'), *file = slash ? slash + 1 : reference;
    size_t size = strlen(file) - (has_suffix(file, ".so") ? 3 : has_suffix(file, ".a") ? 2 : 0);
    size_t dash = strcspn(file, "-");
    return code_rt_key(file, dash < size ? dash : size);
}

/* It may fail. */
static bool open_private(CodeRtLink *link, const char *reference) {
    BundledMeaning bundled;
    if (path_means_bundled(reference, &bundled)) {
        const CodeRtModule *module = bundled_module_meant(&bundled);
        link->instance.for_guest = true;
        if (module) bundled_open(link, module);
        return module != NULL;
    }
    char *path = code_rt_image_path(reference);
    bool loaded = shared_object_load(link, path);
    free(path);
    if (loaded) native_open(link, &shared_object_kind);
    return loaded;
}

/* `resolve` can tell the guest that there is no module, but not why. */
static CODE_RT_COLD void report_unopened(const Address *guest) {
    CodeRtValue failure = code_rt_take_pending();
    char spare[2][8];
    code_rt_warn("cannot open a module for the guest '%s': %s",
                 code_rt_bytes(guest->path, spare[0]).data,
                 code_rt_bytes(code_rt_get_borrow(failure, "message"), spare[1]).data);
    code_rt_release(failure);
}

/* The position of a stand-in of this kind and name. Only a private one has state, so the others
 * serve again however often the guest links. Returns MAX_STAND_INS if there can be none. */
static size_t furnish(Address *guest, StandInKind kind, CodeRtValue name, const char *reference) {
    for (size_t i = 0; kind != STAND_IN_PRIVATE && i < guest->stand_in_count; i++)
        if (guest->stand_ins[i]->kind == kind && code_rt_is_text(name, guest->stand_ins[i]->name))
            return i;
    if (guest->stand_in_count == MAX_STAND_INS) return MAX_STAND_INS;
    StandIn *stand_in = code_rt_calloc(1, sizeof *stand_in);
    if (kind == STAND_IN_PRIVATE && !open_private(&stand_in->link, reference)) {
        report_unopened(guest);
        free(stand_in);
        return MAX_STAND_INS;
    }
    stand_in->kind = kind;
    stand_in->name = code_rt_retain(name);
    if (guest->stand_in_count == guest->stand_in_capacity)
        guest->stand_ins =
            code_rt_grow_list(guest->stand_ins, NULL, &guest->stand_in_capacity, sizeof stand_in);
    guest->stand_ins[guest->stand_in_count] = stand_in;
    return guest->stand_in_count++;
}

/* An older guest may read SUPPLY_REFUSED as leave to open the file, and knows no SUPPLY_OWN. */
static Supply supply_for(Address *guest, const char *reference, CodeHostModule *out) {
    bool is_v2 = guest->link.exports.set_host_v2 != NULL;
    CodeRtValue name = offer_name(reference);
    CodeRtValue answer = ask_program("Offer", guest, name, CODE_RT_ABSENT);
    unexamined_answer(answer, guest->path);
    CodeRtValue verdict = code_rt_class_borrow(answer);
    StandInKind kind = string_is(verdict, "Offered") ? STAND_IN_OFFERED
                       : string_is(verdict, "Own")   ? STAND_IN_PRIVATE
                                                     : STAND_IN_REFUSED;
    Supply supply = SUPPLY_REFUSED;
    if (is_v2 && kind == STAND_IN_PRIVATE) {
        supply = SUPPLY_OWN;
    } else if (!is_v2 || answer != CODE_RT_NULL) {
        size_t position = furnish(guest, kind, name, reference);
        if (position < MAX_STAND_INS) {
            bool is_private = kind == STAND_IN_PRIVATE;
            *out = (CodeHostModule){
                stand_in_dispatch, stand_in_release, is_private ? private_vars : NULL,
                is_private ? private_serving : NULL, handle_for(guest, position)};
            if (is_generation2(&guest->link)) generation2_adapt_stand_in(out);
            supply = SUPPLY_GIVEN;
        }
    }
    code_rt_release(answer);
    code_rt_release(name);
    return supply;
}

static int resolve_for_guest(void *handle, const char *reference, CodeHostModule *out) {
    if (!has_handler("Offer")) return SUPPLY_OWN;
    Address *guest = guest_of(handle);
    if (!guest || !reference || !out) return SUPPLY_REFUSED;
    guest->calls++;
    Supply supply = supply_for(guest, reference, out);
    address_leave(guest);
    return (int)supply;
}

static void hosting_adopt(Address *guest) {
    static const CodeHostVtable host = {resolve_for_guest, wake_for_library};
    const CodeRtExports *exports = &guest->link.exports;
    if (!exports->set_host) return;
    entry_gains_threads();
    if (exports->set_host_v2) {
        exports->set_host_v2(&host, handle_for(guest, 0));
    } else if (has_handler("Offer")) {
        exports->set_host(&host, handle_for(guest, 0));
    }
}

/* What a private module pushes is for the guest's handlers, as it would be without a host. */
static bool hosting_drain_private_queues(Address *guest) {
    bool delivered = false;
    for (size_t i = 0; i < guest->stand_in_count; i++) {
        const CodeRtLink *link = &guest->stand_ins[i]->link;
        CodeRtValue name = guest->stand_ins[i]->name, particle;
        for (CodeRtMessage *message;
             !guest->stopped && (message = next_push(link, name, &particle));) {
            CodeRtValue answer = native_emit(&guest->link, particle);
            if (!awaits_answer(link, particle)) unexamined_answer(answer, name);
            finish_message(link, message, answer);
            code_rt_release(answer);
            code_rt_release(particle);
            delivered = true;
        }
    }
    return delivered;
}

static void hosting_discard_stand_ins(Address *guest) {
    guest->stopped = true;
    for (size_t i = 0; i < guest->stand_in_count; i++) {
        link_end(&guest->stand_ins[i]->link, true);
        code_rt_release(guest->stand_ins[i]->name);
        free(guest->stand_ins[i]);
    }
    free(guest->stand_ins);
}
