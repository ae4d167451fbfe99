/* Links made while the program runs, which it knows by address. Any call into one may come back to
 * a handler that links or unlinks, so the list is searched afresh after each, and a module is
 * pinned while its code is on the stack. */
#include "links.h"

/* The position of the first link whose number is at least this. */
static size_t address_position(uint64_t number) {
    size_t low = 0, high = links.address_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (links.addresses[middle]->number < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Address *address_find(uint64_t number) {
    size_t position = address_position(number);
    Address *address = position < links.address_count ? links.addresses[position] : NULL;
    return address && address->number == number ? address : NULL;
}

static void address_destroy(Address *address) {
    address->calls++; /* Its `release` may still use its stand-ins. */
    link_close(&address->link);
    hosting_discard_stand_ins(address);
    Address **place = links.addresses + address_position(address->number);
    Address **end = links.addresses + --links.address_count;
    memmove(place, place + 1, (size_t)(end - place) * sizeof *place);
    code_rt_release(address->path);
    code_rt_release(address->alias);
    free(address);
}

static void address_leave(Address *address) {
    if (--address->calls == 0 && address->unlinked) address_destroy(address);
}

/* Visits the open links in order, and says whether any visit returned true. */
static bool each_address(bool (*visit)(Address *address)) {
    bool any = false;
    size_t position;
    for (uint64_t next = 0; (position = address_position(next)) < links.address_count;) {
        Address *address = links.addresses[position];
        next = address->number + 1;
        if (address->unlinked || !address->link.kind) continue;
        address->calls++;
        any |= visit(address);
        address_leave(address);
    }
    return any;
}

static bool drain_guest(Address *address) {
    const CodeRtExports *exports = &address->link.exports;
    if (!exports->set_host || !exports->drain) return false;
    before_foreign_code();
    exports->drain();
    after_foreign_code();
    return true;
}

static bool drain_address(Address *address) {
    bool delivered = drain_queue(&address->link, address->alias);
    return hosting_drain_private_queues(address) || delivered;
}

static bool is_serving(Address *address) {
    return link_serving(&address->link);
}

static bool end_address(Address *address) {
    link_end(&address->link, true);
    return address->unlinked = true;
}

static void drain_guests(void) {
    each_address(drain_guest);
}

static bool drain_addresses(void) {
    return each_address(drain_address);
}

static bool addresses_serving(void) {
    return each_address(is_serving);
}

static void close_addresses(void) {
    each_address(end_address);
    free(links.addresses);
    links.addresses = NULL;
    links.address_count = links.address_capacity = 0;
}

static const AddressHooks address_hooks = {drain_guests, drain_addresses, addresses_serving,
                                           close_addresses};

/* Gives a link the next number. It consumes the path. */
static Address *address_add(const CodeRtLink *link, CodeRtValue path, CodeRtValue alias) {
    Address *address = code_rt_calloc(1, sizeof *address);
    address->link = *link;
    address->number = links.next_address++;
    address->path = path;
    address->alias = code_rt_retain(alias);
    if (links.address_count == links.address_capacity)
        links.addresses =
            code_rt_grow_list(links.addresses, NULL, &links.address_capacity, sizeof address);
    links.addresses[links.address_count++] = address;
    links.address_hooks = &address_hooks;
    return address;
}

static bool has_suffix(const char *text, const char *suffix) {
    size_t size = strlen(text), suffix_size = strlen(suffix);
    return size >= suffix_size && strcmp(text + size - suffix_size, suffix) == 0;
}

/* `path` is the reference with a slash in it. Returns the link's number, as a value, or fails. */
static CodeRtValue link_at_run_time(const char *reference, const char *path, CodeRtValue alias) {
    const CodeRtBundledRow *bundled = bundled_named(reference);
    const CodeRtModule *module = bundled ? bundled->module : NULL;
    if (!bundled && !has_suffix(reference, ".so"))
        return code_rt_fail("'link %s' inside a handler can only open a module ('.so')", reference);
    CodeRtLink link = {0};
    Supply supply = module && module->pure ? SUPPLY_OWN : guest_ask_host(&link, reference);
    if (supply == SUPPLY_REFUSED) return CODE_RT_FAILED;
    if (supply == SUPPLY_OWN && bundled && !module)
        return code_rt_fail("module '%s' was not built in: install %s and rebuild", bundled->name,
                            bundled->missing_package);
    if (supply == SUPPLY_OWN && !module && !shared_object_load(&link, path)) return CODE_RT_FAILED;

    Address *address = address_add(&link, string_of(path), alias);
    CodeRtValue number = code_rt_number((double)address->number);
    address->calls++;
    if (supply == SUPPLY_OWN && module) {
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
    return record_take((const char *[]){"_module"}, &number, 1);
}

/* The open link that a value names, or NULL with the failure pending. */
static Address *address_named(CodeRtValue v) {
    CodeRtValue field = code_rt_get_borrow(v, "_module");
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
    if (!serving) address->unlinked = true;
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
