/* Delivering pushes to the program's handlers, and asking whether more may come. */
#include "links.h"

static CodeRtValue dispatch_take(CodeRtValue particle) {
    if (code_rt_program.dispatch_take) return code_rt_program.dispatch_take(particle);
    code_rt_release(particle);
    return CODE_RT_NULL;
}

/* A module's report of trouble must not vanish just because the program does not ask for it. */
static CODE_RT_COLD void report_unhandled(CodeRtValue exception, CodeRtValue alias) {
    CodeRtValue message = code_rt_get_borrow(exception, "message");
    CodeRtBuffer line = {0};
    code_rt_buffer_append_c(&line, "warning: unhandled Exception from '");
    code_rt_buffer_append_text(&line, alias);
    code_rt_buffer_append_c(&line, "': ");
    code_rt_buffer_append_text(&line, message == CODE_RT_ABSENT ? exception : message);
    code_rt_output_write_error(code_rt_buffer_c(&line), line.size, true);
    code_rt_buffer_discard(&line);
}

static CODE_RT_COLD void report_dropping(CodeRtValue alias) {
    char spare[8];
    code_rt_warn("'%s' had more than %d pushes waiting, so the oldest were dropped",
                 code_rt_bytes(alias, spare).data, CODE_INBOUND_CAPACITY);
}

static CodeRtMessage *next_push(const CodeRtLink *link, CodeRtValue alias, CodeRtValue *particle) {
    if (link->exports.set_inbound && queue_has_begun_to_drop(link->instance.queue))
        report_dropping(alias);
    CodeRtMessage *message;
    while ((message = queue_take(link->instance.queue)) &&
           (*particle = message->particle(message)) == CODE_RT_ABSENT)
        message->finish(message, CODE_RT_ABSENT);
    if (message && *particle == CODE_RT_FAILED) *particle = code_rt_take_pending();
    return message;
}

/* Consumes the particle. */
static CodeRtValue answer_push(CodeRtValue particle, CodeRtValue alias) {
    if (code_rt_handler_of(particle) == CODE_RT_NO_HANDLER) {
        if (string_is(code_rt_class_borrow(particle), "Exception"))
            report_unhandled(particle, alias);
        code_rt_release(particle);
        return CODE_RT_NULL;
    }
    if (!code_rt_program.trace_take) return dispatch_take(particle);
    trace_begin_push(alias, particle);
    CodeRtValue answer = dispatch_take(particle);
    code_rt_trace_end(answer);
    return answer;
}

static bool drain_queue(const CodeRtLink *link, CodeRtValue alias) {
    bool delivered = false;
    CodeRtValue particle;
    for (CodeRtMessage *message; (message = next_push(link, alias, &particle)); delivered = true) {
        bool awaited = awaits_answer(link, particle);
        CodeRtValue answer = answer_push(particle, alias);
        examine_push_answer(link, awaited, answer, alias);
        finish_message(link, message, answer);
        code_rt_release(answer);
    }
    return delivered;
}

static bool drain_top_level(void) {
    bool delivered = false;
    for (int32_t i = 0; i < code_rt_linkage.count; i++) {
        int32_t row = code_rt_linkage.drain_order[i];
        const CodeRtLink *link = open_row(row);
        if (link && link->exports.drain) native_drain(link);
        if (!link || !link->instance.queue) continue;
        CodeRtValue alias = string_of(code_rt_linkage.rows[row].alias);
        delivered |= drain_queue(link, alias);
        code_rt_release(alias);
    }
    return delivered;
}

/* The news is taken before the queues are looked at, so a push during the drain is never missed. */
void code_rt_drain(void) {
    bool news = queue_take_news() || links.has_mute_libraries;
    if (links.address_count > 0) {
        links.address_hooks->drain_guests();
        news |= queue_take_news();
        while (news && links.address_hooks->drain_queues()) continue;
        news |= queue_has_news();
    }
    while (news && drain_top_level()) continue;
    code_rt_state.must_poll =
        links.has_mute_libraries || links.address_lists[ADDRESSES_GUESTS].first;
}

static bool link_serving(CodeRtLink *link) {
    return link->kind && link->kind->serving(link);
}

static bool links_serving(void) {
    for (int32_t row = 0; row < code_rt_linkage.count; row++)
        if (open_row(row) && link_serving(open_row(row))) return true;
    return links.address_count > 0 && links.address_hooks->serving();
}
