/* Links to bundled modules, which take the runtime's own values and so need no copies. */
#include "links.h"
#include "routes.h"

static CodeRtInstance *open_instances;

CodeRtRoute code_rt_routes[CODE_RT_ROUTES];

static void bundled_forget_routes(void) {
    for (CodeRtRoute *route = code_rt_routes; route < code_rt_routes + CODE_RT_ROUTES; route++) {
        if (route->answer) code_rt_shape_release(route->answer);
        if (route->table) *route = (CodeRtRoute){0};
    }
}

static CodeRtValue bundled_emit(CodeRtLink *link, CodeRtValue particle) {
    return link->instance.module->emit(&link->instance, particle);
}

static bool bundled_serving(CodeRtLink *link) {
    const CodeRtModule *module = link->instance.module;
    return module->serving && module->serving(&link->instance);
}

static void bundled_close(CodeRtLink *link) {
    CodeRtInstance *instance = &link->instance;
    queue_close(instance->queue);
    if (instance->module->close) instance->module->close(instance);
    free(instance->state);
    *(instance->previous ? &instance->previous->next : &open_instances) = instance->next;
    if (instance->next) instance->next->previous = instance->previous;
}

static const LinkKind bundled_kind = {
    .emit = bundled_emit, .serving = bundled_serving, .close = bundled_close};

static void bundled_open(CodeRtLink *link, const CodeRtModule *module) {
    link->kind = &bundled_kind;
    link->instance.module = module;
    links.has_effects |= !module->pure;
    if (module->state_size) link->instance.state = code_rt_calloc(1, module->state_size);
    if (module->pushes || module->serving) link->instance.queue = queue_open(false);
    if (module->open) module->open(&link->instance);
    link->instance.previous = NULL;
    link->instance.next = open_instances;
    if (open_instances) open_instances->previous = &link->instance;
    open_instances = &link->instance;
}

/* For the child of a fork, which has none of the modules' threads. */
LINK_API void bundled_renew_all(void) {
    for (CodeRtInstance *instance = open_instances; instance; instance = instance->next) {
        const CodeRtModule *module = instance->module;
        if (!module->state_size || !(module->pure || instance->queue || module->inherit)) continue;
        const void *parent_state = instance->state;
        instance->state = code_rt_calloc(1, module->state_size);
        if (module->open) module->open(instance);
        if (module->inherit) module->inherit(instance, parent_state);
    }
}

bool code_rt_open_bundled(CodeRtLink *link, const CodeRtLinkRow *row) {
    Supply supply = row->module->pure ? SUPPLY_OWN : guest_ask_host(link, row->reference);
    if (supply == SUPPLY_OWN) bundled_open(link, row->module);
    return supply != SUPPLY_REFUSED;
}

bool code_rt_handles(const CodeRtInstance *instance, const char *class_name, const char *field) {
    if (instance->for_guest) return true;
    for (const CodeRtListing *each = code_rt_linkage.listings; each->class_name; each++)
        if (strcmp(each->class_name, class_name) == 0 &&
            (!field || (each->field && strcmp(each->field, field) == 0)))
            return true;
    return false;
}

static CodeRtMessage *ready_made(void *message) {
    return message;
}

void code_rt_post_quietly(CodeRtInstance *instance, CodeRtMessage *message) {
    if (!queue_post(instance->queue, ready_made, message, false))
        message->finish(message, CODE_RT_ABSENT);
}

void code_rt_post(CodeRtInstance *instance, CodeRtMessage *message) {
    code_rt_post_quietly(instance, message);
    queue_wake();
}

void code_rt_wake(CodeRtInstance *instance) {
    (void)instance;
    queue_wake();
}
