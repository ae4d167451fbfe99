// pkgconfig: zlib

/* A binding to zlib: checksums, and gzip files that the program holds by handle. */
#include "code_module.h"

#include <zlib.h>

static CodeHandles files;

static void crc(CodeValue *out, const CodeValue *particle) {
    const char *text = code_get_text(particle, "text", "");
    code_result(out, "Checksum");
    code_set_number(out, "value", (double)crc32_z(0, (const Bytef *)text, strlen(text)));
}

static void create(CodeValue *out, const CodeValue *particle) {
    gzFile file = gzopen(code_get_text(particle, "path", ""), "wb");
    if (!file) {
        code_make_exception(out, "zlib", "cannot create the file", NULL);
        return;
    }
    code_result(out, "Created");
    code_set_number(out, "file", code_handle_new(&files, file));
}

static void append(CodeValue *out, const CodeValue *particle) {
    gzFile file = code_handle_get(&files, code_get_number(particle, "file", 0));
    if (!file || gzputs(file, code_get_text(particle, "text", "")) < 0)
        code_make_exception(out, "zlib", file ? "cannot write" : "no such open file", NULL);
}

static void finish(CodeValue *out, const CodeValue *particle) {
    gzFile file = code_handle_remove(&files, code_get_number(particle, "file", 0));
    if (!file || gzclose(file) != Z_OK)
        code_make_exception(out, "zlib", file ? "cannot write" : "no such open file", NULL);
}

CODE_MODULE({"Crc32", crc}, {"Create", create}, {"Append", append}, {"Finish", finish})
