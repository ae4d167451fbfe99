/* The `json_store` module. Its files outlive a release: their names and form must not change. */
#define _GNU_SOURCE
#define CODE_RT_MODULE json_store
#define CODE_RT_CONTRACT "../json_store/json_store.def"
#include "../framework/contract.h"

#include "../support/files.h"
#include "../support/ascii.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct Self {
    char *base; /* NULL until a Config */
};

static bool is_key(const CodeRtText *key) {
    for (size_t i = 0; i < key->size; i++)
        if (!code_rt_is_word_byte(key->data[i], "._-:@")) return false;
    return strcmp(key->data, ".") != 0 && strcmp(key->data, "..") != 0;
}

static bool find_file(const Self *self, const CodeRtText *key, char path[PATH_MAX]) {
    if (!self->base) {
        code_rt_fail("there is no base directory; send Config first");
    } else if (!is_key(key)) {
        code_rt_fail("'%s' is not a key: use ASCII letters, digits and . _ - : @", key->data);
    } else if ((size_t)snprintf(path, PATH_MAX, "%s/%s.json", self->base, key->data) >= PATH_MAX) {
        code_rt_fail("the key is too long");
    } else {
        return true;
    }
    return false;
}

HANDLE(Config) {
    CodeRtValue base = code_rt_set_base(&self->base, in->base_dir.data);
    return base == CODE_RT_FAILED ? base : REPLY(.ok = CODE_RT_TRUE, .base_dir = base);
}

HANDLE(Store) {
    char path[PATH_MAX];
    if (!find_file(self, &in->key, path)) return CODE_RT_FAILED;
    CodeRtBuffer json = {0};
    unsigned form = CODE_RT_JSON_PRETTY | CODE_RT_JSON_PLAIN_NUMBERS | CODE_RT_JSON_ROUND_TRIP;
    const char *flaw = code_rt_json_write(&json, in->value, form);
    CodeRtValue key;
    if (flaw) {
        key = code_rt_fail("cannot store '%s': %s", in->key.data, flaw);
    } else if (!code_rt_replace_file(path, json.data, json.size)) {
        key = code_rt_refuse_file("write", path);
    } else {
        key = code_rt_retain(in->key.value);
    }
    code_rt_buffer_discard(&json);
    return key;
}

/* The file's value, or CODE_RT_ABSENT if there is no file. */
static CodeRtValue read_value(const char *path) {
    CodeRtBuffer json = {0};
    CodeRtJsonError error;
    CodeRtValue value;
    if (!code_rt_read_file(path, &json)) {
        value = errno == ENOENT ? CODE_RT_ABSENT : code_rt_refuse_file("read", path);
    } else if ((value = code_rt_json_read(json.data, json.size, &error)) == CODE_RT_FAILED) {
        code_rt_fail("'%s' is not JSON: %s at line %zu, column %zu", path, error.reason, error.line,
                     error.column);
    }
    code_rt_buffer_discard(&json);
    return value;
}

HANDLE(Fetch) {
    char path[PATH_MAX];
    if (!find_file(self, &in->key, path)) return CODE_RT_FAILED;
    CodeRtValue value = read_value(path);
    if (value == CODE_RT_FAILED) return value;
    bool exists = value != CODE_RT_ABSENT;
    return REPLY(.exists = code_rt_boolean(exists), .key = code_rt_retain(in->key.value),
                 .value = exists ? value : CODE_RT_NULL);
}

HANDLE(Delete) {
    char path[PATH_MAX];
    bool existed;
    if (!find_file(self, &in->key, path)) return CODE_RT_FAILED;
    if (!code_rt_delete_file(path, &existed)) return code_rt_refuse_file("delete", path);
    return REPLY(.key = code_rt_retain(in->key.value), .existed = code_rt_boolean(existed));
}

HANDLE(Remove) {
    return handle_Delete(self, in, out);
}

static void close_store(CodeRtInstance *instance) {
    free(((Self *)instance->state)->base);
}

DEFINE_MODULE(.state_size = sizeof(Self), .close = close_store);
