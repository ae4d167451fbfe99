/* Reading the terminal, no faster than the program handles what was read. */
#define _GNU_SOURCE
#include "reader.h"

#include "../support/letters.h"
#include "../support/pushes.h"

#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { MOST_UNHANDLED = CODE_RT_MOST_QUEUED, CLICK_MILLISECONDS = 500 };

typedef struct Input {
    CodeRtReader *reader;
    char bytes[4096];
    size_t start, end;
    bool ended;
    CodeRtMouse last_press;
    CodeRtMoment last_press_expires;
} Input;

static void count_clicks(Input *input, CodeRtMouse *press) {
    const CodeRtMouse *last = &input->last_press;
    if (code_rt_now() < input->last_press_expires && last->button == press->button &&
        last->row == press->row && last->col == press->col)
        press->clicks = last->clicks % 3 + 1;
    input->last_press = *press;
    input->last_press_expires = code_rt_after(CLICK_MILLISECONDS);
}

static void deliver(Input *input, CodeRtEvent event) {
    if (event.kind == CODE_RT_EVENT_NONE) return;
    if (event.kind == CODE_RT_EVENT_MOUSE && event.mouse.clicks) count_clicks(input, &event.mouse);
    input->reader->unhandled++;
    input->reader->deliver(input->reader, &event);
}

/* Returns whether it got as far as the bytes go; what is left of them is then unfinished. */
static bool deliver_whole_events(Input *input) {
    while (input->start < input->end) {
        if (input->reader->unhandled >= MOST_UNHANDLED) return false;
        CodeRtEvent event;
        size_t size =
            code_rt_read_event(input->bytes + input->start, input->end - input->start, &event);
        if (size == 0) break;
        input->start += size;
        deliver(input, event);
    }
    input->end -= input->start;
    memmove(input->bytes, input->bytes + input->start, input->end);
    input->start = 0;
    if (input->end == sizeof input->bytes) input->end = 0; /* No key is that long. */
    return input->reader->unhandled < MOST_UNHANDLED;
}

static void read_more(Input *input) {
    ssize_t size = read(STDIN_FILENO, input->bytes + input->end, sizeof input->bytes - input->end);
    if (size > 0) input->end += (size_t)size;
    input->ended = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
}

static void await_input(Input *input, bool has_room) {
    CodeRtEvent lone_key;
    int patience = has_room ? code_rt_read_unfinished_key(input->bytes, input->end, &lone_key) : -1;
    struct pollfd ready[] = {{input->reader->stir, POLLIN, 0},
                             {code_rt_session_resizes(), POLLIN, 0},
                             {STDIN_FILENO, POLLIN, 0}};
    if (poll(ready, has_room ? 3 : 1, patience) == 0) {
        input->end = 0;
        deliver(input, lone_key);
    }
    eventfd_t count;
    if (ready[0].revents) eventfd_read(ready[0].fd, &count);
    if (ready[1].revents && eventfd_read(ready[1].fd, &count) == 0) {
        CodeRtEvent resize = {CODE_RT_EVENT_RESIZE, .size = code_rt_terminal_size()};
        if (resize.size.cols > 0) deliver(input, resize);
    }
    if (ready[2].revents && !input->reader->stopping) read_more(input);
}

static void *read_events(void *reader) {
    Input input = {.reader = reader};
    while (!input.reader->stopping && !input.ended)
        await_input(&input, deliver_whole_events(&input));
    if (input.ended) deliver(&input, (CodeRtEvent){.kind = CODE_RT_EVENT_END});
    return NULL;
}

bool code_rt_reader_start(CodeRtReader *reader) {
    code_rt_load_letters();
    reader->stopping = false;
    reader->stir = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    int error =
        reader->stir < 0 ? errno : code_rt_start_thread(&reader->thread, read_events, reader);
    if (error && reader->stir >= 0) close(reader->stir);
    if (error) code_rt_fail("cannot start a thread: %s", strerror(error));
    return reader->running = !error;
}

void code_rt_reader_stop(CodeRtReader *reader) {
    reader->stopping = true;
    eventfd_write(reader->stir, 1);
    pthread_join(reader->thread, NULL);
    close(reader->stir);
    reader->running = false;
}

void code_rt_reader_acknowledge(CodeRtReader *reader) {
    if (--reader->unhandled == MOST_UNHANDLED / 2 && reader->running)
        eventfd_write(reader->stir, 1);
}
