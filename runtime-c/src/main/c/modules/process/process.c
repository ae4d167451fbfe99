/* The `process` module. */
#define _GNU_SOURCE
#define CODE_RT_MODULE process
#define CODE_RT_CONTRACT "../process/process.def"
#include "../framework/contract.h"

#include "../../link/warning.h"
#include "../support/background.h"
#include "../support/pushes.h"
#include "../support/sequences.h"
#include "conversation.h"
#include "signals.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

typedef struct Spawned {
    CodeRtValue id, command;
    CodeRtChild child;
} Spawned;

struct Self {
    CodeRtInstance *instance;
    Spawned *table; /* sorted by id */
    size_t count, capacity;
    CodeRtValue on_signal[CODE_RT_SIGNALS];
    CodeRtBackground *background; /* NULL until a Run has `then` */
    bool mended;
};

typedef struct Running {
    CodeRtTask task;
    Self *self;
    CodeRtValue command;
    bool as_bytes;
    CodeRtBuffer input; /* a copy, if it is fed in the background */
    CodeRtConversation talk;
} Running;

static CodeRtValue finish_output(Running *run, const char *stream, CodeRtBuffer *output) {
    if (run->as_bytes) return code_rt_buffer_finish_bytes(output);
    size_t valid = code_rt_utf8_valid_prefix(output->data, output->size);
    if (valid == output->size) return code_rt_buffer_finish(output);
    CodeRtText command;
    code_rt_view_text(&command, run->command);
    code_rt_report_mending(&run->self->mended,
                           "byte %zu of the %s of '%s', run without `as_bytes`,", valid, stream,
                           command.data);
    return code_rt_buffer_finish_lossy(output);
}

static CodeRtValue run_answer(CodeRtTask *task) {
    Running *run = (Running *)task;
    CodeRtChild *child = &run->talk.child;
    code_rt_child_wait(child);
    if (!code_rt_child_check(child)) return CODE_RT_FAILED;
    CodeRtValue said = finish_output(run, "output", &run->talk.output);
    if (said == CODE_RT_FAILED) return said;
    CodeRtValue complained = finish_output(run, "error output", &run->talk.errors);
    if (complained == CODE_RT_FAILED) {
        code_rt_release(said);
        return complained;
    }
    return MAKE(RunResult, .code = code_rt_number(child->code),
                .success = code_rt_boolean(child->code == 0), .stdout = said, .stderr = complained);
}

static void converse(CodeRtTask *task) {
    Running *run = (Running *)task;
    code_rt_converse(&run->talk, (CodeRtBytes){run->input.data, run->input.size});
}

static void kill_run(CodeRtTask *task) {
    const CodeRtChild *child = &((Running *)task)->talk.child;
    if (child->alive) kill(child->pid, SIGKILL);
}

static void discard_run(CodeRtTask *task) {
    Running *run = (Running *)task;
    code_rt_conversation_discard(&run->talk);
    code_rt_buffer_discard(&run->input);
    code_rt_release(run->command);
    free(run);
}

/* It returns NULL if it fails. */
static Running *start_run(Self *self, const RunFields *in) {
    CodeRtCommand command = {in->command.data, in->args, {in->cwd.data, in->cwd.size}, in->env};
    CodeRtConversation talk = {0};
    if (!code_rt_conversation_start(&talk, &command)) return NULL;
    Running *run = code_rt_realloc(NULL, sizeof *run);
    *run = (Running){.self = self,
                     .command = code_rt_retain(in->command.value),
                     .as_bytes = in->as_bytes,
                     .talk = talk};
    return run;
}

static CodeRtValue run_in_background(Self *self, const RunFields *in) {
    static const CodeRtTaskKind kind = {"Run", converse, run_answer, kill_run, discard_run};
    CodeRtValue then = code_rt_then_particle(in->then);
    if (then == CODE_RT_FAILED) return then;
    Running *run = start_run(self, in);
    if (!run) {
        code_rt_release(then);
        return CODE_RT_FAILED;
    }
    code_rt_buffer_append(&run->input, in->stdin.data, in->stdin.size);
    if (!self->background) self->background = code_rt_background_new(self->instance, SIZE_MAX);
    if (!code_rt_background_add_take(self->background, &run->task, &kind, then))
        return CODE_RT_FAILED;
    return MAKE(Started, .ok = CODE_RT_TRUE);
}

HANDLE(Run) {
    if (in->has_then) return run_in_background(self, in);
    Running *run = start_run(self, in);
    if (!run) return CODE_RT_FAILED;
    code_rt_converse(&run->talk, (CodeRtBytes){in->stdin.data, in->stdin.size});
    CodeRtValue answer = run_answer(&run->task);
    discard_run(&run->task);
    return answer;
}

/* Where the id is in the table, or would go. */
static size_t place_of(const Self *self, CodeRtValue id) {
    size_t low = 0, high = self->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (code_rt_compare_strings(self->table[middle].id, id) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The child of this id, brought up to date, or NULL. */
static Spawned *find_spawned(Self *self, CodeRtValue id) {
    size_t place = place_of(self, id);
    if (place == self->count || !code_rt_strings_equal(self->table[place].id, id)) return NULL;
    code_rt_child_poll(&self->table[place].child);
    return &self->table[place];
}

static Spawned *add_spawned(Self *self, CodeRtValue id) {
    if (self->count == self->capacity)
        self->table = code_rt_grow_list(self->table, NULL, &self->capacity, sizeof(Spawned));
    size_t place = place_of(self, id);
    memmove(self->table + place + 1, self->table + place,
            (self->count++ - place) * sizeof(Spawned));
    self->table[place] = (Spawned){.id = code_rt_retain(id), .command = CODE_RT_NULL};
    return &self->table[place];
}

/* Ended children would otherwise stay zombies until the program asked after them. */
static void poll_all(Self *self) {
    for (size_t i = 0; i < self->count; i++) code_rt_child_poll(&self->table[i].child);
}

HANDLE(Spawn) {
    poll_all(self);
    Spawned *spawned = find_spawned(self, in->id.value);
    if (spawned && spawned->child.alive) return code_rt_fail("'%s' is still running", in->id.data);
    CodeRtCommand command = {in->command.data, in->args, {in->cwd.data, in->cwd.size}, in->env};
    CodeRtChild child;
    if (!code_rt_child_start(&command, &child)) return CODE_RT_FAILED;

    if (!spawned) spawned = add_spawned(self, in->id.value);
    code_rt_release(spawned->command);
    spawned->command = code_rt_retain(in->command.value);
    spawned->child = child;
    return REPLY(.id = code_rt_retain(in->id.value), .pid = code_rt_number(child.pid));
}

static CodeRtValue refuse_id(const CodeRtText *id) {
    return code_rt_fail("no child was spawned as '%s'", id->data);
}

static CodeRtValue status_of(const CodeRtChild *child) {
    return code_rt_name(child->alive ? "running" : child->code == 0 ? "exited" : "failed");
}

HANDLE(Status) {
    const Spawned *spawned = find_spawned(self, in->id.value);
    if (!spawned) return refuse_id(&in->id);
    if (!code_rt_child_check(&spawned->child)) return CODE_RT_FAILED;
    return REPLY(.id = code_rt_retain(spawned->id), .alive = code_rt_boolean(spawned->child.alive),
                 .code = code_rt_number(spawned->child.code), .status = status_of(&spawned->child));
}

HANDLE(Wait) {
    Spawned *spawned = find_spawned(self, in->id.value);
    if (spawned) code_rt_child_wait(&spawned->child);
    return handle_Status(self, in, out);
}

HANDLE(WaitFor) {
    return handle_Wait(self, in, out);
}

HANDLE(Kill) {
    Spawned *spawned = find_spawned(self, in->id.value);
    if (!spawned) return refuse_id(&in->id);
    /* Until it is waited for, the pid cannot pass to another process. */
    bool was_alive = spawned->child.alive;
    if (was_alive && kill(spawned->child.pid, SIGKILL) != 0)
        return code_rt_fail("cannot kill '%s': %s", in->id.data, strerror(errno));
    code_rt_child_wait(&spawned->child);
    return REPLY(.id = code_rt_retain(spawned->id), .killed = code_rt_boolean(was_alive));
}

HANDLE(List) {
    poll_all(self);
    CodeRtArray *entries = code_rt_array_new(CODE_RT_LAYOUT_BOXED, self->count);
    for (size_t i = 0; i < self->count; i++) {
        const Spawned *spawned = &self->table[i];
        CodeRtValue entry = MAKE(ProcessEntry, .id = code_rt_retain(spawned->id),
                                 .command = code_rt_retain(spawned->command),
                                 .alive = code_rt_boolean(spawned->child.alive),
                                 .status = status_of(&spawned->child));
        entries = code_rt_array_push_take(entries, entry);
    }
    return REPLY(.processes = code_rt_box_array(entries),
                 .count = code_rt_number((double)self->count));
}

HANDLE(OnSignal) {
    size_t signal = code_rt_signal_named(in->name.data, in->name.size);
    if (signal == CODE_RT_SIGNALS)
        return code_rt_fail("'name' must be \"INT\", \"TERM\" or \"HUP\", but is \"%s\"",
                            in->name.data);
    CodeRtValue particle = code_rt_then_particle(in->then);
    if (particle == CODE_RT_FAILED) return particle;
    code_rt_release(self->on_signal[signal]);
    self->on_signal[signal] = particle;
    return code_rt_signal_claim(signal, self->instance, &self->on_signal[signal]) ? CODE_RT_NULL
                                                                                  : CODE_RT_FAILED;
}

HANDLE(Exit) {
    code_rt_exit((int)in->code);
}

static void open_process(CodeRtInstance *instance) {
    ((Self *)instance->state)->instance = instance;
}

static bool is_running(CodeRtInstance *instance) {
    return code_rt_background_is_busy(((Self *)instance->state)->background) ||
           code_rt_signals_await_delivery(instance);
}

static void close_process(CodeRtInstance *instance) {
    Self *self = instance->state;
    code_rt_background_free(self->background);
    code_rt_signals_give_up(instance);
    for (size_t i = 0; i < CODE_RT_SIGNALS; i++) code_rt_release(self->on_signal[i]);
    poll_all(self);
    for (size_t i = 0; i < self->count; i++) {
        code_rt_release(self->table[i].id);
        code_rt_release(self->table[i].command);
    }
    free(self->table);
}

static void inherit_nothing(CodeRtInstance *instance, const void *parent_state) {
    (void)instance, (void)parent_state;
    code_rt_signals_forget_parent();
}

DEFINE_MODULE(.inherit = inherit_nothing, .state_size = sizeof(Self), .open = open_process,
              .close = close_process, .serving = is_running);
