/* head.c keeps the library from reading cookies, so they are split here. Of two with one name the
 * first counts, since a browser sends the more specific first. */
#include "cookies.h"

#include "../../link/warning.h"
#include "../support/ascii.h"
#include "../support/http.h"

static CodeRtObject *add_cookie_take(CodeRtObject *cookies, const char *pair, size_t size) {
    const char *equals = memchr(pair, '=', size);
    if (!equals) return cookies;
    CodeRtBytes name = code_rt_trimmed(pair, (size_t)(equals - pair));
    CodeRtBytes value = code_rt_trimmed(equals + 1, size - (size_t)(equals + 1 - pair));
    if (value.size >= 2 && value.data[0] == '"' && value.data[value.size - 1] == '"')
        value = (CodeRtBytes){value.data + 1, value.size - 2};
    CodeRtValue key = code_rt_key(name.data, name.size);
    if (code_rt_find(cookies->shape, key) < 0)
        cookies =
            code_rt_object_set_take(cookies, key, code_rt_string_lossy(value.data, value.size));
    code_rt_release(key);
    return cookies;
}

CodeRtValue code_rt_cookies_object(const CodeRtBuffer *headers, bool *mended) {
    CodeRtObject *cookies = code_rt_object_of_take(NULL, 0);
    size_t at = 0;
    for (const char *rest; (rest = code_rt_find_header(headers, "cookie", &at));) {
        if (!code_rt_is_utf8(rest, strlen(rest))) code_rt_report_mending(mended, "a cookie");
        for (size_t size; *rest; rest += size + (rest[size] == ';'))
            cookies = add_cookie_take(cookies, rest, size = strcspn(rest, ";"));
    }
    return code_rt_box_object(cookies);
}
