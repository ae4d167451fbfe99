/* A libFuzzer target: a terminal's input is the same events wherever it is cut, and each key has a
 * name for which `pty` has something to send. */
#include "modules/pty/input.h"
#include "modules/support/letters.h"
#include "modules/tty/events.h"
#include "target.h"

static void check_key(const CodeRtKey *key) {
    CodeRtBytes text = {key->text, strlen(key->text)};
    assert(code_rt_is_utf8(key->name, strlen(key->name)) && code_rt_is_utf8(text.data, text.size));
    for (CodeRtKeyMode mode = CODE_RT_KEYS_LEGACY; mode <= CODE_RT_KEYS_KITTY; mode++) {
        CodeRtBuffer sent = {0};
        code_rt_encode_key(&(CodeRtModes){.keys = mode}, key->name, text, &sent);
        assert(sent.size > 0);
        code_rt_buffer_discard(&sent);
    }
}

static void try_input(const char *bytes, size_t size) {
    code_rt_load_letters();
    for (size_t used; size > 0; bytes += used, size -= used) {
        CodeRtEvent event, early;
        if (!(used = code_rt_read_event(bytes, size, &event))) {
            if (code_rt_read_unfinished_key(bytes, size, &event) > 0 &&
                event.kind == CODE_RT_EVENT_KEY)
                check_key(&event.key);
            return;
        }
        assert(used <= size && (used == 1 || code_rt_read_event(bytes, used - 1, &early) == 0));
        if (event.kind == CODE_RT_EVENT_KEY) check_key(&event.key);
        if (event.kind == CODE_RT_EVENT_MOUSE) assert(event.mouse.row >= 0 && event.mouse.col >= 0);
    }
}
