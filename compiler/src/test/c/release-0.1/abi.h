/* The ABI as modules built with release 0.1 have it compiled in. It stands for their binaries, so
 * it includes no header of today's, and must never be changed to follow one. */
#include <stdint.h>

enum { NUMBER, STR, BOOL, NOTHING, ARRAY, OBJECT };

typedef struct {
    int tag, heap;
    double number;
    const char *str;
    int boolean;
    void *items;
    const char **keys;
    long long len;
} Value;

typedef union {
    Value value;
    char stride[80];
} Slot;

typedef struct {
    long long count;
    const char **names;
    Slot *values;
} VarList;

typedef void (*Emit)(void *queue, const Value *value);

typedef struct {
    void (*dispatch)(void *context, Value *out, const Value *particle);
    void (*release)(void *context, Value *v);
    const VarList *(*vars)(void *context);
    int (*serving)(void *context);
    void *context;
} HostModule;

typedef struct {
    int (*resolve)(void *context, const char *ref, HostModule *out);
    void (*wake)(void *context);
} Host;

/* What an archive may take from the program. */
void code_number(Value *out, double n);
void code_bool(Value *out, int b);
void code_null(Value *out);
void code_str(Value *out, const char *s);
void code_str_owned(Value *out, const char *s);
void code_array(Value *out, void *items, long long len);
void code_object(Value *out, const char **keys, void *values, long long len);
void code_make_exception(Value *out, const char *source, const char *message, const Value *inner);
void code_copy(Value *out, const Value *src);
void code_move(Value *out, Value *src);
void code_retain(const Value *v);
void code_release(Value *v);
int code_values_equal(const Value *a, const Value *b);
int code_is_particle(const Value *a, const char *name);
long long code_json_write(const Value *v, char *out, long long cap);
int code_json_read(const char *text, long long len, Value *out);
void code_check_leaks(void);
_Noreturn void code_runtime_error(const char *message);
