/* Links made while the program runs, which it knows by address. Any call into one may come back to
 * a handler that links or unlinks, so a module is pinned while its code is on the stack. */
#include "links.h"

static void address_destroy(Address *address) {
    address->calls++; /* Its `release` may still use its stand-ins. */
    link_close(&address->link);
    hosting_discard_stand_ins(address);
    address_table_remove(address);
    code_rt_release(address->path);
    code_rt_release(address->alias);
    free(address);
}

static void address_leave(Address *address) {
    if (--address->calls == 0 && address->unlinked) address_destroy(address);
}

/* Visits a list's open links in order, and says whether any visit returned true. Leaving one may
 * run handlers too, so the next is pinned first. */
static bool each_address(AddressListName list, bool (*visit)(Address *address)) {
    bool any = false;
    Address *address = links.address_lists[list].first;
    if (address) address->calls++;
    while (address) {
        if (!address->unlinked && address->link.kind) any |= visit(address);
        Address *next = address->places[list].next;
        if (next) next->calls++;
        address_leave(address);
        address = next;
    }
    return any;
}

static bool drain_guest(Address *address) {
    native_drain(&address->link);
    return true;
}

static bool drain_address(Address *address) {
    bool delivered = drain_queue(&address->link, address->alias);
    return hosting_drain_private_queues(address) || delivered;
}

static bool is_serving(Address *address) {
    return link_serving(&address->link);
}

static void close_address(Address *address) {
    address->unlinked = true;
    code_rt_state.unlinkings++;
}

static bool end_address(Address *address) {
    link_end(&address->link, true);
    close_address(address);
    return true;
}

static void drain_guests(void) {
    each_address(ADDRESSES_GUESTS, drain_guest);
}

static bool drain_addresses(void) {
    return each_address(ADDRESSES_ACTIVE, drain_address);
}

static bool addresses_serving(void) {
    return each_address(ADDRESSES_ACTIVE, is_serving);
}

static void close_addresses(void) {
    each_address(ADDRESSES_ALL, end_address);
    address_table_free();
    if (links.address_shape) code_rt_shape_release(links.address_shape);
    links.address_shape = NULL;
}

static const AddressHooks address_hooks = {drain_guests, drain_addresses, addresses_serving,
                                           close_addresses};

/* Gives a link the next number. `module` is the bundled one that it is about to open, or NULL. */
static Address *address_add(const CodeRtLink *link, const CodeRtModule *module, const char *path,
                            CodeRtValue alias) {
    Address *address = code_rt_calloc(1, sizeof *address);
    address->link = *link;
    address->path = string_of(path);
    address->alias = code_rt_retain(alias);
    address_table_add(address);
    const CodeRtExports *exports = &link->exports;
    if (module ? module->pushes || module->serving
               : exports->set_inbound || exports->serving || exports->set_host ||
                     link->supplied.serving)
        address_enlist(address, ADDRESSES_ACTIVE);
    if (exports->set_host && exports->drain) {
        address_enlist(address, ADDRESSES_GUESTS);
        code_rt_state.must_poll = true;
    }
    links.address_hooks = &address_hooks;
    return address;
}

/* `path` is the reference with a slash in it. Returns the link's number, as a value, or fails. */
static CodeRtValue link_at_run_time(const char *reference, const char *path, CodeRtValue alias) {
    BundledMeaning bundled;
    bool is_bundled = path_means_bundled(reference, &bundled);
    if (!is_bundled && !has_suffix(reference, ".so"))
        return code_rt_fail("'link %s' inside a handler can only open a module ('.so')", reference);
    bool is_pure = bundled.row && bundled.row->module && bundled.row->module->pure;
    CodeRtLink link = {0};
    const CodeRtModule *module = NULL;
    Supply supply = is_pure ? SUPPLY_OWN : guest_ask_host(&link, reference);
    if (supply == SUPPLY_REFUSED) return CODE_RT_FAILED;
    if (supply == SUPPLY_OWN && is_bundled && !(module = bundled_module_meant(&bundled)))
        return CODE_RT_FAILED;
    if (supply == SUPPLY_OWN && !module && !shared_object_load(&link, path)) return CODE_RT_FAILED;

    Address *address = address_add(&link, module, path, alias);
    CodeRtValue number = code_rt_number((double)address->number);
    address->calls++;
    if (module) {
        bundled_open(&address->link, module);
    } else if (supply == SUPPLY_OWN) {
        hosting_adopt(address);
        native_open(&address->link, &shared_object_kind);
    }
    address_leave(address);
    return number;
}

CodeRtValue code_rt_address_open(CodeRtValue path, CodeRtValue alias) {
    char spare[8];
    const char *text = code_rt_is_string(path) ? c_text(path, spare).data : NULL;
    if (!text) return code_rt_fail("'link' needs a path");
    /* A copy, because an Offer handler may change the variable that the path was read from. */
    char *with_slash = code_rt_image_path(text);
    const char *reference = with_slash + strlen(with_slash) - strlen(text);
    CodeRtValue number = link_at_run_time(reference, with_slash, alias);
    free(with_slash);
    if (number == CODE_RT_FAILED) return number;
    if (!links.address_shape) {
        CodeRtValue key = string_of("_module");
        links.address_shape = code_rt_shape_for(&key, 1, number);
        code_rt_release(key);
    }
    return code_rt_box_object(code_rt_object_in_shape_take(&number, links.address_shape));
}

/* The open link that a value names, or NULL with the failure pending. */
static inline Address *address_named(CodeRtValue v) {
    CodeRtValue field = code_rt_is_object(v) && code_rt_as_object(v)->shape == links.address_shape
                            ? code_rt_slots(code_rt_as_object(v))[0]
                            : code_rt_get_borrow(v, "_module");
    double n = code_rt_is_number(field) ? code_rt_as_number(field) : -1;
    /* Every double from 2^53 up is whole, but for the infinity. */
    if (!(n >= 0 && n - n == 0 && (n >= 0x1p53 || n == (double)(int64_t)n))) {
        code_rt_fail("expected a module address (from a 'link' inside a handler), found %s",
                     code_rt_is_object(v) ? "an ordinary object" : code_rt_describe_kind(v));
        return NULL;
    }
    Address *address = n < 0x1p53 ? address_find((uint64_t)n) : NULL;
    if (address && !address->unlinked && address->link.kind) return address;
    code_rt_fail("this module has been unlinked");
    return NULL;
}

bool code_rt_is_link_to(CodeRtValue v, const CodeRtModule *module, CodeRtLinkCache *cache) {
    if (!code_rt_is_object(v) || code_rt_as_object(v)->shape != links.address_shape) return false;
    CodeRtValue field = code_rt_slots(code_rt_as_object(v))[0];
    double n = code_rt_as_number(field);
    Address *address = n >= 0 && n < 0x1p53 ? address_find((uint64_t)(int64_t)n) : NULL;
    bool is_link = address && (double)(int64_t)address->number == n && !address->unlinked &&
                   address->link.kind == &bundled_kind && address->link.instance.module == module;
    if (is_link) *cache = (CodeRtLinkCache){links.address_shape, field, code_rt_state.unlinkings};
    return is_link;
}

CodeRtValue code_rt_address_emit(CodeRtValue target, CodeRtValue particle) {
    Address *address = address_named(target);
    if (!address) return CODE_RT_FAILED;
    address->calls++;
    CodeRtValue answer = address->link.kind->emit(&address->link, particle);
    address_leave(address);
    return answer;
}

bool code_rt_address_close(CodeRtValue target) {
    Address *address = address_named(target);
    if (!address) return false;
    address->calls++;
    bool serving = link_serving(&address->link);
    if (!serving) close_address(address);
    if (!serving && address->calls > 1) {
        /* It is unloaded when the last call returns, but is gone for the program already. */
        address->stopped = true;
        queue_close(address->link.instance.queue);
    }
    address_leave(address);
    if (serving)
        code_rt_fail("this module is still working — stop what it holds before unlinking it");
    return !serving;
}
