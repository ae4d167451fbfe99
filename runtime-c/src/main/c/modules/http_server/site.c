/* From the path of a URL to a file. Whatever may not be served is simply not found. */
#define _GNU_SOURCE
#include "site.h"

#include "../../platform/platform.h"
#include "../support/paths.h"
#include "../support/ascii.h"
#include "../support/http.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <sys/stat.h>

#define TEXT(type) type "; charset=utf-8"

static const struct {
    const char *extension, *type;
} media_types[] = {
    {"html", TEXT("text/html")},
    {"htm", TEXT("text/html")},
    {"css", TEXT("text/css")},
    {"js", TEXT("text/javascript")},
    {"mjs", TEXT("text/javascript")},
    {"txt", TEXT("text/plain")},
    {"md", TEXT("text/markdown")},
    {"csv", TEXT("text/csv")},
    {"ics", TEXT("text/calendar")},
    {"vtt", TEXT("text/vtt")},
    {"json", "application/json"},
    {"map", "application/json"},
    {"webmanifest", "application/manifest+json"},
    {"xml", "application/xml"},
    {"atom", "application/atom+xml"},
    {"rss", "application/rss+xml"},
    {"wasm", "application/wasm"},
    {"pdf", "application/pdf"},
    {"zip", "application/zip"},
    {"gz", "application/gzip"},
    {"png", "image/png"},
    {"jpg", "image/jpeg"},
    {"jpeg", "image/jpeg"},
    {"gif", "image/gif"},
    {"webp", "image/webp"},
    {"avif", "image/avif"},
    {"svg", "image/svg+xml"},
    {"ico", "image/vnd.microsoft.icon"},
    {"woff", "font/woff"},
    {"woff2", "font/woff2"},
    {"ttf", "font/ttf"},
    {"otf", "font/otf"},
    {"mp3", "audio/mpeg"},
    {"m4a", "audio/mp4"},
    {"ogg", "audio/ogg"},
    {"wav", "audio/wav"},
    {"mp4", "video/mp4"},
    {"webm", "video/webm"},
};

static const char *media_type(const char *path) {
    const char *dot = strrchr(strrchr(path, '/'), '.');
    for (size_t i = 0; dot && i < sizeof media_types / sizeof *media_types; i++)
        if (code_rt_spells_in_any_case((CodeRtBytes){dot + 1, strlen(dot + 1)},
                                       media_types[i].extension))
            return media_types[i].type;
    return CODE_RT_BYTES_TYPE;
}

/* Names such as .env and .git are seldom meant for the public. */
static bool is_hidden(const char *path) {
    for (size_t size; *path; path += size + (path[size] == '/')) {
        size = strcspn(path, "/");
        if (*path == '.' && !code_rt_spells(path, size, ".") && !code_rt_spells(path, size, "..") &&
            !code_rt_spells(path, size, ".well-known"))
            return true;
    }
    return false;
}

/* The type of what is there, as in st_mode; or 0. */
static mode_t look_up(const char *base, const char *path, CodeRtPlace *place) {
    struct stat status;
    bool found =
        code_rt_place(base, path, place) == CODE_RT_PLACED && !stat(place->target, &status);
    return found ? status.st_mode & S_IFMT : 0;
}

static bool locate(const char *base, CodeRtBytes url_path, CodeRtPlace *place) {
    static const char index[] = "/index.html";
    char path[PATH_MAX + sizeof index];
    if (url_path.size >= PATH_MAX || strlen(url_path.data) != url_path.size) return false;
    size_t size = MHD_http_unescape(strcpy(path, url_path.data));
    if (strlen(path) != size || is_hidden(path)) return false;
    mode_t type = look_up(base, path, place);
    if (type == S_IFDIR) type = look_up(base, strcat(path, index), place);
    return type == S_IFREG;
}

static CodeRtValue new_ticket(CodeRtSiteFiles *files, CodeRtValue path) {
    uint8_t random[16];
    char digits[2 * sizeof random];
    if (code_rt_entropy(random, sizeof random) != 0)
        return code_rt_fail("cannot get random bytes: %s", strerror(errno));
    code_rt_write_hex(digits, random, sizeof random);
    CodeRtValue ticket = code_rt_string(digits, sizeof digits);
    files->tickets = code_rt_object_set_take(files->tickets, path, code_rt_retain(ticket));
    files->paths = code_rt_object_set_take(files->paths, ticket, code_rt_retain(path));
    return ticket;
}

static CodeRtValue ticket_for(CodeRtSiteFiles *files, const char *real_path) {
    if (!code_rt_is_utf8(real_path, strlen(real_path)))
        return code_rt_fail("the file's real path is not UTF-8");
    if (!files->tickets)
        *files =
            (CodeRtSiteFiles){code_rt_object_of_take(NULL, 0), code_rt_object_of_take(NULL, 0)};
    CodeRtValue path = code_rt_string(real_path, strlen(real_path));
    int64_t place = code_rt_find(files->tickets->shape, path);
    CodeRtValue ticket =
        place < 0 ? new_ticket(files, path) : code_rt_retain(code_rt_slots(files->tickets)[place]);
    code_rt_release(path);
    return ticket;
}

CodeRtValue code_rt_find_file(CodeRtSiteFiles *files, const char *root, CodeRtBytes url_path,
                              const char **type) {
    char base[PATH_MAX];
    struct stat status;
    if (!realpath(root, base) || stat(base, &status) != 0)
        return code_rt_fail("cannot serve from '%s': %s", root, strerror(errno));
    if (!S_ISDIR(status.st_mode))
        return code_rt_fail("cannot serve from '%s': %s", root, strerror(ENOTDIR));
    CodeRtPlace place;
    if (!locate(base, url_path, &place)) return CODE_RT_NULL;
    *type = media_type(place.entry);
    return ticket_for(files, place.target);
}

CodeRtValue code_rt_ticket_path_borrow(const CodeRtSiteFiles *files, CodeRtValue ticket) {
    if (!files->paths || !code_rt_is_string(ticket)) return CODE_RT_ABSENT;
    int64_t place = code_rt_find(files->paths->shape, ticket);
    return place < 0 ? CODE_RT_ABSENT : code_rt_slots(files->paths)[place];
}

void code_rt_site_files_discard(CodeRtSiteFiles *files) {
    if (!files->tickets) return;
    code_rt_release(code_rt_box_object(files->tickets));
    code_rt_release(code_rt_box_object(files->paths));
}
