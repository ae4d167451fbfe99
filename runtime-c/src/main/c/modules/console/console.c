/* The `console` module. */
#define _GNU_SOURCE
#define CODE_RT_MODULE console
#define CODE_RT_CONTRACT "../console/console.def"
#include "../framework/contract.h"

#include "input.h"

#include <errno.h>
#include <stdio.h>

struct Self {
    CodeRtInput *file; /* NULL until an Open */
};

/* Not in the instance: there is one standard input, and what one link read ahead would be lost to
 * the others. */
static CodeRtInput standard_input;

typedef bool Writer(const char *bytes, size_t size, bool end_line);

static CodeRtBytes spell(CodeRtValue v, char room[CODE_RT_NUMBER_ROOM]) {
    if (code_rt_is_string(v)) return code_rt_bytes(v, room);
    if (code_rt_is_number(v))
        return (CodeRtBytes){
            room, (size_t)(code_rt_write_number(room, code_rt_as_number(v) + 0.0) - room)};

    if (code_rt_is_array(v)) {
        snprintf(room, CODE_RT_NUMBER_ROOM, "[%u items]", code_rt_as_array(v)->length);
    } else if (code_rt_is_object(v)) {
        snprintf(room, CODE_RT_NUMBER_ROOM, "{%u fields}", code_rt_as_object(v)->shape->size);
    } else {
        strcpy(room, v == CODE_RT_NULL ? "null" : v == CODE_RT_TRUE ? "true" : "false");
    }
    return (CodeRtBytes){room, strlen(room)};
}

static CodeRtValue put(CodeRtBytes bytes, Writer *writer, bool end_line) {
    if (!writer(bytes.data, bytes.size, end_line))
        return code_rt_fail("cannot write: %s", strerror(errno));
    return code_rt_number((double)bytes.size);
}

static CodeRtValue show(CodeRtValue v, Writer *writer, bool end_line) {
    char room[CODE_RT_NUMBER_ROOM];
    return put(spell(v, room), writer, end_line);
}

HANDLE(Print) {
    return show(in->value, code_rt_output_write, true);
}

HANDLE(Write) {
    return show(in->value, code_rt_output_write, false);
}

HANDLE(PrintError) {
    return show(in->value, code_rt_output_write_error, true);
}

HANDLE(WriteBytes) {
    return put((CodeRtBytes){in->value.data, in->value.size}, code_rt_output_write, false);
}

static CodeRtInput *input_of(Self *self) {
    return self->file ? self->file : &standard_input;
}

HANDLE(ReadLine) {
    return code_rt_input_line(input_of(self));
}

HANDLE(ReadAll) {
    return code_rt_input_rest(input_of(self));
}

HANDLE(ReadBytes) {
    return code_rt_input_bytes(input_of(self), (size_t)in->count);
}

static void close_file(Self *self) {
    if (self->file) code_rt_input_close(self->file);
}

HANDLE(Open) {
    CodeRtInput *file =
        code_rt_input_open(in->path.data, in->has_encoding ? in->encoding.data : NULL);
    if (!file) return CODE_RT_FAILED;
    close_file(self);
    self->file = file;
    return CODE_RT_NULL;
}

static void close_console(CodeRtInstance *instance) {
    close_file(instance->state);
}

DEFINE_MODULE(.state_size = sizeof(Self), .close = close_console);
