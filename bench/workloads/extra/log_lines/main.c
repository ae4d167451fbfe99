/* Writes N lines of an access log, then splits each one up and rewrites it for a report. */
#include <stdio.h>
#include <stdlib.h>
#include <ctype.h>
#include <string.h>

static long seed = 1;
static int draw(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}

static const char *methods[] = {"get", "get", "post", "delete"};
static const char *sections[] = {"api/users", "api/orders", "static/img", "blog"};

static void write_line(char *line) {
    int method = draw(4), section = draw(4), item = draw(100000), bytes = draw(5000);
    sprintf(line, "  %s /%s/%d %d ", methods[method], sections[section], item, bytes);
}

static long rewrite(char *line, char *text) {
    char *verb = strtok(line, " "), *path = strtok(NULL, " "), *bytes = strtok(NULL, " ");
    while (*verb) *text++ = toupper(*verb++);
    text = stpcpy(text, ": ");
    for (char *c = path + 1; *c; c++) {
        if (*c == '/')
            text = stpcpy(text, " > ");
        else
            *text++ = *c;
    }
    strcpy(text, strncmp(path, "/api/", 5) == 0 ? " (api)" : "");
    return atol(bytes);
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 100, checksum = 0;
    for (long count = 0; count < n; count++) {
        char line[64], text[64];
        write_line(line);
        checksum += rewrite(line, text);
        char *seven = strchr(text, '7');
        checksum += strlen(text) + (seven ? seven - text : -1);
    }
    printf("%ld\n", checksum);
}
