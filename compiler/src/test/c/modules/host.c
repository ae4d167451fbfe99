/* A host that knows only the header. Usage: host SCENARIO LIBRARY. It exits with 0 if all holds. */
#include "fields.h"

#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>

static void *library;
static void (*dispatch)(CodeValue *, const CodeValue *);
static void (*release_value)(CodeValue *);

#define CALL(type, name) ((type)dlsym(library, "code_module_" name))
typedef void (*Action)(void);
typedef int (*Question)(void);
typedef void (*SetHost)(const void *table, void *context);

/* The answer to the calling thread's last question, which the next one releases. */
static _Thread_local CodeValue answer;

static const CodeValue *ask(CodeValue particle) {
    release_value(&answer);
    dispatch(&answer, &particle);
    return &answer;
}

static double number_from(CodeValue particle) {
    const CodeValue *value = field(ask(particle), "value");
    CHECK(value->tag == CODE_NUMBER);
    return value->number;
}

static int fails(CodeValue particle, const char *message) {
    return is_class(ask(particle), "Exception") && strstr(field(&answer, "message")->str, message);
}

static void basics(void) {
    CHECK(CALL(uint32_t(*)(void), "abi_version")() == CODE_ABI_VERSION);
    CALL(Action, "drain")();
    CHECK(!CALL(Question, "serving")());
    puts("loaded");
    CHECK(number_from(PARTICLE("Add", "n", NUMBER(2))) == 2);
    CHECK(number_from(PARTICLE("Add", "n", NUMBER(3))) == 5);
    puts("host");
    ask(PARTICLE("Say", "n", NOTHING));
    CHECK(ask(PARTICLE("Unknown", "n", NOTHING))->tag == CODE_NULL);
    CHECK(ask(NUMBER(1))->tag == CODE_NULL && ask(TEXT("Add"))->tag == CODE_NULL);
    CHECK(fails(PARTICLE("Add", "n", NOTHING), "cannot apply '+' to a number and a null"));
    CHECK(fails(PARTICLE("Add", "n", TEXT(NULL)), "a NULL string"));

    /* The particle was copied, and an answer outlives later ones. */
    char text[] = "first";
    CodeValue kept = {0};
    dispatch(&kept, &PARTICLE("Swap", "value", TEXT(text)));
    text[0] = 'w';
    CHECK(is_text(field(ask(PARTICLE("Swap", "value", NOTHING)), "value"), "first"));
    CHECK(field(&kept, "value")->tag == CODE_ARRAY && field(&kept, "value")->len == 2);
    release_value(&kept);
}

static void unused(void) {}

static void leak(void) {
    CodeValue kept = {0};
    dispatch(&kept, &PARTICLE("Add", "n", NUMBER(1)));
}

static void stale(void) {
    CALL(Action, "release")();
    CHECK(fails(PARTICLE("Add", "n", NUMBER(1)), "this library has been released"));
}

static void *add_many(void *unused) {
    for (int i = 0; i < 2000; i++) number_from(PARTICLE("Add", "n", NUMBER(1)));
    ask(NOTHING);
    return unused;
}

static void threads(void) {
    pthread_t callers[4];
    for (int i = 0; i < 4; i++) CHECK(!pthread_create(&callers[i], NULL, add_many, NULL));
    for (int i = 0; i < 4; i++) pthread_join(callers[i], NULL);
    CHECK(number_from(PARTICLE("Add", "n", NUMBER(0))) == 8000);
}

static void *descend(void *unused) {
    CHECK(fails(PARTICLE("Down0", "n", NUMBER(0)), "stack"));
    ask(NOTHING);
    return unused;
}

static void small_thread(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    CHECK(!pthread_attr_setstacksize(&attributes, 40 << 10));
    CHECK(!pthread_create(&thread, &attributes, descend, NULL));
    pthread_join(thread, NULL);
    CHECK(fails(PARTICLE("Down0", "n", NUMBER(0)), "already running 64 times"));
}

static void failed_start(void) {
    for (int i = 0; i < 2; i++) {
        CHECK(fails(PARTICLE("Add", "n", NUMBER(1)), "did not start: "));
        CHECK(is_text(field(&answer, "source"), "core"));
    }
    puts(field(&answer, "message")->str);
}

static void vars(void) {
    const CodeVarList *(*read)(void) = CALL(const CodeVarList *(*)(void), "vars");
    const CodeVarList *first = read();
    CHECK(first->count == 2 && !strcmp(first->names[0], "total") &&
          !strcmp(first->names[1], "tags"));
    CHECK(code_slot_at(first->values, 1)->len == 2 && read() == first);
    ask(PARTICLE("Add", "n", NUMBER(4)));
    CHECK(read()->values->number == 5 && first->values->number == 1);
}

/* ---- Hosting. The supplied module calls back into its guest. */

static int supplied_releases;
static sem_t woken;

static void supplied_dispatch(void *context, CodeValue *out, const CodeValue *particle) {
    CHECK(context == &supplied_releases && is_class(particle, "Count"));
    CodeValue inner = {0};
    dispatch(&inner, &PARTICLE("Add", "n", NUMBER(40)));
    *out = *field(&inner, "value");
    release_value(&inner);
}

static void supplied_release(void *context, CodeValue *v) {
    (void)v;
    ++*(int *)context;
}

static const CodeVarList *supplied_vars(void *context) {
    static const char *names[] = {"limit"};
    static Slot values[] = {{{.number = 2}}};
    static CodeVarList list = {1, names, &values[0].value};
    return context ? &list : NULL;
}

static int supplied_serving(void *context) {
    return *(int *)context > 0;
}

static int resolve(void *context, const char *ref, CodeHostModule *out) {
    CHECK(context == &library);
    puts(ref);
    if (strcmp(ref, "timer") == 0) return 2;
    if (strcmp(ref, "empty.so") == 0) return 1;
    if (strcmp(ref, "bare.so") != 0) return 0;
    *out = (CodeHostModule){supplied_dispatch, supplied_release, supplied_vars, supplied_serving,
                            &supplied_releases};
    return 1;
}

static void wake(void *context) {
    CHECK(context == &library);
    sem_post(&woken);
}

static void hosted(void) {
    /* Exactly one pointer, so that a sanitizer would see a read of `wake`. */
    static struct { int (*resolve)(void *, const char *, CodeHostModule *); } table = {resolve};
    CALL(SetHost, "set_host")(&table, &library);
    CHECK(number_from(PARTICLE("Use", "n", NOTHING)) == 42 && supplied_releases == 1);
    CHECK(CALL(Question, "serving")());
    CHECK(fails(PARTICLE("Open", "path", TEXT("./bare.so")), "module './bare.so' is not offered"));
    CHECK(fails(PARTICLE("Open", "path", TEXT("fs")), "module 'fs' is not offered by the host"));
    CHECK(fails(PARTICLE("Open", "path", TEXT("empty.so")), "a module with no dispatch"));
    CHECK(fails(PARTICLE("Open", "path", TEXT("timer")), "a module with no dispatch"));
    CHECK(is_class(ask(PARTICLE("Open", "path", TEXT("math.so"))), "Opened"));
}

static void hosted_v2(void) {
    static struct {
        int (*resolve)(void *, const char *, CodeHostModule *);
        void (*wake)(void *);
    } table = {resolve, wake};
    sem_init(&woken, 0, 0);
    CALL(SetHost, "set_host_v2")(&table, &library);
    ask(PARTICLE("Later", "n", NOTHING));
    sem_wait(&woken);
    CHECK(number_from(PARTICLE("Add", "n", NUMBER(0))) == 0);
    CALL(Action, "drain")();
    CHECK(number_from(PARTICLE("Add", "n", NUMBER(0))) == 7);
}

static void release_from_within(void *context, CodeValue *out, const CodeValue *particle) {
    (void)context, (void)particle;
    CALL(Action, "release")();
    *out = NUMBER(40);
}

static int resolve_to_release(void *context, const char *ref, CodeHostModule *out) {
    int supplied = resolve(context, ref, out);
    out->dispatch = release_from_within;
    return supplied;
}

/* The release waits until the call that is running has its answer. */
static void released_inside(void) {
    static const CodeHostVtable table = {.resolve = resolve_to_release};
    CALL(SetHost, "set_host")(&table, &library);
    CHECK(number_from(PARTICLE("Use", "n", NOTHING)) == 42);
    CHECK(fails(PARTICLE("Use", "n", NOTHING), "this library has been released"));
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        Action run;
    } scenarios[] = {{"basics", basics},
                     {"unused", unused},
                     {"leak", leak},
                     {"stale", stale},
                     {"threads", threads},
                     {"small_thread", small_thread},
                     {"failed_start", failed_start},
                     {"vars", vars},
                     {"hosted", hosted},
                     {"hosted_v2", hosted_v2},
                     {"released_inside", released_inside},
                     {NULL, NULL}};
    CHECK(argc == 3 && (library = dlopen(argv[2], RTLD_NOW | RTLD_LOCAL)));
    dispatch = CALL(void (*)(CodeValue *, const CodeValue *), "dispatch");
    release_value = (void (*)(CodeValue *))dlsym(library, "code_release");
    size_t i = 0;
    while (strcmp(scenarios[i].name, argv[1]) != 0) CHECK(scenarios[++i].name);
    scenarios[i].run();
    release_value(&answer);
    CALL(Action, "release")();
    CHECK(!dlclose(library) && !dlopen(argv[2], RTLD_NOW | RTLD_NOLOAD));
    return 0;
}
