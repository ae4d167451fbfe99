/* The `code` command. It answers an unchanged build by itself, hands other work to the resident
 * compiler, and starts a JVM of its own where that cannot serve.
 *
 * The process lives for one command, so memory is not freed. It never changes its own environment,
 * limits or signal handling in a way that the program of `code run` could inherit. */
#ifndef LAUNCHER_H
#define LAUNCHER_H

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- text.c ---- */

/* Bytes that grow. A NUL follows them once anything has been appended. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

/* Strings that grow. A null pointer follows them once one has been added. */
typedef struct {
    char **items;
    size_t count;
} Words;

#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))

PRINTF_LIKE _Noreturn void fail(const char *pattern, ...);
PRINTF_LIKE char *format(const char *pattern, ...);
void *resize(void *block, size_t size);
void append(Text *text, const void *bytes, size_t length);
/* Appends a string with its NUL, so that no two lists of fields read alike. */
void append_field(Text *text, const char *field);
void add(Words *words, const char *word);
void add_all(Words *words, Words more);
Words split(const char *text, const char *separators);
bool equal(const char *one, const char *other);
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);
/* Whether `word` is in a list that ends with a null pointer. */
bool is_among(const char *word, const char *const *list);
/* 32 hexadecimal digits. It tells texts apart, but is no defence against one made to collide. */
char *digest(Text text);

/* ---- system.c ---- */

/* A variable's value, or "" if it is not set. */
const char *variable(const char *name);
bool read_all(int descriptor, Text *text);
bool read_file(const char *path, Text *text);
bool write_all(int descriptor, const void *bytes, size_t length);
/* The paths of a directory's entries, in order; none if it cannot be read. */
Words list_directory(const char *directory);
/* A file that lives in memory, and the path by which the compiler can open it. */
int memory_file(char **path);
void sleep_for(int milliseconds);
/* Waits for a child, and returns its status as a shell would. */
int wait_for(pid_t child);
int shell_status(int wait_status);
/* Forks a child that is told to end when this process does. */
pid_t fork_dependent(void);

/* ---- places.c ---- */

typedef struct {
    /* The installation, with no symbolic links. */
    char *home;
    /* Absolute, or "" if there is no place for one. */
    char *cache;
    /* The working directory, or null if it has gone. */
    char *directory;
} Places;

Places find_places(void);
/* Whether this directory is the user's, and not open for anyone to write to. */
bool is_own(const char *directory);
bool uses_cache(const Places *places);

/* ---- command.c ---- */

typedef struct {
    /* What the compiler gets. */
    Words words;
    /* The arguments of the program of `code run`. */
    Words passed_on;
    /* NAME=VALUE, for Invocation.java. */
    Words settings;
    bool runs, builds, watches, profiles;
} Command;

Command read_command(char **arguments);
/* Whether another process would do with the command just what this one would. */
bool can_be_served(const Command *command);

/* ---- manifest.c ---- */

/* Names a command by all that can change its result, apart from files. */
char *request_name(const Places *places, const Command *command);
/* If the manifest in `entry` is still true, does what is left to do of its build. */
bool repeat_build(const char *entry);
/* Whether a list of facts is whole, and each still holds. */
bool facts_hold(Text facts);
/* Appends a text that changes whenever the file does. */
void append_stamp(Text *text, const char *path);

/* ---- jvm.c ---- */

typedef struct {
    char *java;
    Words jars;
} Jvm;

Jvm find_jvm(const Places *places);
/* The variables from which a JVM takes options. */
extern const char *const jvm_variables[];
/* The command line of a JVM for one command, or for the server if `command` is null. */
Words jvm_command(const Places *places, const Jvm *jvm, const Command *command, Words settings);
_Noreturn void become_jvm(Words command_line);
/* Writes the installation's own archive of classes. */
bool archive_classes(const Places *places, const Jvm *jvm);

/* ---- server.c ---- */

typedef struct {
    int socket;
    pid_t process;
    char *path;
} Server;

/* Connects to the server that suits this process, and starts it if need be. */
bool reach_server(const Places *places, const Jvm *jvm, Server *server);
/* Ends a server that has stopped answering. */
void dismiss_server(const Server *server);
int show_servers(const Places *places);
int stop_servers(const Places *places);

/* ---- frame.c ---- */

/* How long a server may say nothing. It sends a heartbeat every second. */
enum { PATIENCE_SECONDS = 5 };

/* Frame.java describes the conversation. */
enum {
    FRAME_SETTING = 's',
    FRAME_DIRECTORY = 'd',
    FRAME_VARIABLE = 'v',
    FRAME_WORD = 'w',
    FRAME_START = 'g',
    FRAME_STARTED = 'p',
    FRAME_OUT = '1',
    FRAME_ERR = '2',
    FRAME_EXIT = 'x',
};

typedef struct {
    char kind;
    uint32_t process;
    Text content;
} Frame;

void append_frame(Text *frames, char kind, uint32_t process, const void *bytes, size_t length);
void append_text_frame(Text *frames, char kind, uint32_t process, const char *text);
/* Sends the frames and empties the text. */
bool send_frames(int socket, Text *frames);
bool receive_frame(int socket, Frame *frame);

/* ---- children.c ---- */

typedef struct {
    uint32_t number;
    /* Zero once it has ended. */
    pid_t id;
    /* Its standard output and error, or -1 once they are closed. */
    int streams[2];
} Child;

/* The processes that are started for the server. */
typedef struct {
    Child *items;
    size_t count;
    /* What is known so far of the next one. */
    Words words, variables;
    char *directory;
    /* Becomes readable when one ends. */
    int endings;
    sigset_t callers_mask;
} Children;

bool open_children(Children *children);
void start_child(Children *children, const Frame *start, Text *replies);
/* Waits until the socket can be read or a child has news. Returns the former; -1 for neither. */
int await_news(Children *children, int socket, Text *replies);
/* Ends those that still run. */
void close_children(Children *children);

/* ---- client.c ---- */

/* Has the server do a command. Returns its status, or -1 if the command must be done without it.
 * Standard output goes to `captured` if that is not null. */
int ask_server(const Places *places, const Server *server, Command *command, Text *captured);

/* ---- watch.c ---- */

/* Calls `perform` in a new process each time that an input changes. It need not return. */
_Noreturn void watch(const Places *places, Command *command,
                     int (*perform)(const Places *, Command *));

#endif
