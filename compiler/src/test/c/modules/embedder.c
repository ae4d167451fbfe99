/* A host on code_host.h. It replaces good.so by next.so while the first is still open. */
#include "code_host.h"
#include "fields.h"

static int answers(CodeLibrary *library, const char *json, const char *expected) {
    char *answer = code_host_dispatch_json(library, json);
    int same = answer && strcmp(answer, expected) == 0;
    free(answer);
    return same;
}

int main(void) {
    char *error;
    CHECK(!code_host_open("absent.so", &error) && strstr(error, "cannot load native module"));
    free(error);

    CodeLibrary *broken = code_host_open("broken.so", &error);
    CHECK(broken && !error && !code_host_start(broken, &error));
    CHECK(strstr(error, "did not start: assertion failed"));
    free(error);
    code_host_close(broken);

    const char *add = "{\"_class\": \"Add\", \"n\": 2}";
    CodeLibrary *first = code_host_open("good.so", NULL), *second = code_host_open("good.so", NULL);
    CHECK(code_host_start(first, NULL) && !code_host_drain(first));
    CHECK(answers(first, add, "{\"_class\":\"Total\",\"value\":2}"));
    CHECK(answers(first, add, "{\"_class\":\"Total\",\"value\":4}"));
    CHECK(answers(second, add, "{\"_class\":\"Total\",\"value\":2}"));
    CHECK(answers(first, "[]", "null") && !code_host_dispatch_json(first, "{"));
    CHECK(code_host_function(first, "code_module_drain") && !code_host_function(first, "malloc"));

    CHECK(rename("next.so", "good.so") == 0);
    CodeLibrary *next = code_host_open("good.so", NULL);
    CHECK(answers(next, "{\"_class\": \"Echo\", \"value\": \"a\\nb\"}", "\"a\\nb\""));
    const char *huge = "{\"_class\": \"Add\", \"n\": 1e308}";
    free(code_host_dispatch_json(second, huge));
    CHECK(answers(second, huge, "{\"_class\":\"Total\",\"value\":null}"));

    CodeValue answer = {0};
    code_host_dispatch(first, &answer, &PARTICLE("Add", "n", NUMBER(1)));
    code_host_close(first);
    code_host_close(second);
    code_host_close(next);
    CHECK(is_class(&answer, "Total") && field(&answer, "value")->number == 5);
    code_release(&answer);
    code_check_leaks();
    return 0;
}
