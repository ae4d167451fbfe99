/* A chat server that takes N lines from its clients, in batches. Users sign in, join and leave
   rooms, talk and quit. What each is sent waits in its outbox, which is flushed after the batch. */
#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long seed = 37;
static int draw(int below) {
    return (seed = seed * 48271 % 2147483647) % below;
}
static long checksum;
static void mix(long value) {
    checksum = (checksum * 31 + value) % 1000000007;
}

enum { BUCKETS = 512, NAME = 24, LINE = 512, JOINED = 4, HISTORY = 5, BATCH = 16, PEERS = 300 };
typedef struct Entry {
    struct Entry *next;
    char key[NAME];
    void *value;
} Entry;
typedef Entry *Table[BUCKETS];
typedef struct Room Room;
typedef struct {
    char peer[NAME], nick[NAME], *away, *outbox;
    int size, capacity, room_count;
    Room *rooms[JOINED];
} User;
struct Room {
    char name[NAME], *topic, *history[HISTORY];
    User **members;
    int count, capacity, said;
};

static Table users, nicks, rooms;
static char (*waiting)[NAME];
static int waiting_count, waiting_capacity, flushes;

static Entry **slot(Table table, const char *key) {
    unsigned hash = 2166136261u;
    for (const char *c = key; *c; c++) hash = (hash ^ *c) * 16777619u;
    Entry **at = &table[hash % BUCKETS];
    while (*at && strcmp((*at)->key, key)) at = &(*at)->next;
    return at;
}
static void *find(Table table, const char *key) {
    Entry *entry = *slot(table, key);
    return entry ? entry->value : NULL;
}
static void *insert(Table table, const char *key, void *value) {
    Entry **at = slot(table, key), *entry = *at = calloc(1, sizeof(Entry));
    strcpy(entry->key, key);
    return entry->value = value;
}
static void erase(Table table, const char *key) {
    Entry **at = slot(table, key), *entry = *at;
    *at = entry->next;
    free(entry);
}

static void send(User *user, const char *line) {
    if (!user->size) {
        if (waiting_count == waiting_capacity)
            waiting = realloc(waiting, (waiting_capacity = 2 * waiting_capacity + 16) * NAME);
        memcpy(waiting[waiting_count++], user->peer, NAME);
    }
    int size = strlen(line);
    if (user->size + size + 1 > user->capacity)
        user->outbox = realloc(user->outbox, user->capacity = 2 * (user->size + size + 1));
    memcpy(user->outbox + user->size, line, size);
    user->outbox[(user->size += size + 1) - 1] = '\n';
}

/* Valid until the next call. */
static const char *formatted(const char *format, ...) {
    static char line[LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(line, LINE, format, values);
    va_end(values);
    return line;
}

static void reply(User *user, int code, const char *target, const char *text) {
    send(user, formatted(":server %d %s %s%s:%s", code, *user->nick ? user->nick : "*", target,
                         *target ? " " : "", text));
}

static void broadcast(const Room *room, const char *line, const User *except) {
    for (int i = 0; i < room->count; i++)
        if (room->members[i] != except) send(room->members[i], line);
}

static void flush(void) {
    flushes++;
    for (int i = 0; i < waiting_count; i++) {
        User *user = find(users, waiting[i]);
        if (!user) continue;
        mix(user->size);
        if (flushes % 64 == 0)
            for (int j = 0; j < user->size; j++) mix(user->outbox[j]);
        user->size = 0;
    }
    waiting_count = 0;
}

static int place_of(const User *user, const char *name) {
    for (int i = 0; i < user->room_count; i++)
        if (!strcmp(user->rooms[i]->name, name)) return i;
    return -1;
}

static void nick(User *user, const char *target) {
    if (find(nicks, target)) {
        reply(user, 433, target, "Nickname is in use");
        return;
    }
    bool known = *user->nick;
    if (known) erase(nicks, user->nick);
    for (int i = 0; i < user->room_count; i++)
        broadcast(user->rooms[i], formatted(":%s NICK %s", user->nick, target), NULL);
    insert(nicks, strcpy(user->nick, target), user);
    if (!known) reply(user, 100, "", "Welcome");
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void names(User *user, const char *target) {
    const Room *room = find(rooms, target);
    char *listed[PEERS], joined[PEERS * NAME], *end = joined;
    int count = room ? room->count : 0;
    for (int i = 0; i < count; i++) listed[i] = room->members[i]->nick;
    qsort(listed, count, sizeof *listed, by_text);
    for (int i = 0; i < count; i++) end = stpcpy(end, listed[i]), *end++ = ' ';
    end[count ? -1 : 0] = 0;
    reply(user, 353, target, joined);
}

static void enter(User *user, const char *target) {
    if (*target != '#')
        reply(user, 403, target, "No such room");
    else if (user->room_count == JOINED)
        reply(user, 405, target, "Too many rooms");
    else if (place_of(user, target) < 0) {
        Room *room = find(rooms, target);
        if (!room)
            room = insert(rooms, target, calloc(1, sizeof(Room))), strcpy(room->name, target);
        if (room->count == room->capacity)
            room->members =
                realloc(room->members, (room->capacity = 2 * room->capacity + 4) * sizeof(User *));
        room->members[room->count++] = user, user->rooms[user->room_count++] = room;
        broadcast(room, formatted(":%s JOIN %s", user->nick, target), NULL);
        if (room->topic) reply(user, 332, target, room->topic);
        for (int i = room->said < HISTORY ? 0 : room->said - HISTORY; i < room->said; i++)
            send(user, room->history[i % HISTORY]);
        names(user, target);
    }
}

static void leave(User *user, const char *target, const char *text) {
    int place = place_of(user, target), at = 0;
    if (place < 0) {
        reply(user, 442, target, "You are not in that room");
        return;
    }
    Room *room = user->rooms[place];
    broadcast(room, formatted(":%s PART %s :%s", user->nick, target, text), NULL);
    memmove(user->rooms + place, user->rooms + place + 1,
            (--user->room_count - place) * sizeof(Room *));
    while (room->members[at] != user) at++;
    memmove(room->members + at, room->members + at + 1, (--room->count - at) * sizeof(User *));
    if (room->count) return;
    erase(rooms, target);
    for (int i = 0; i < HISTORY; i++) free(room->history[i]);
    free(room->topic), free(room->members), free(room);
}

static void say(User *user, const char *target, const char *text) {
    const char *line = formatted(":%s PRIVMSG %s :%s", user->nick, target, text);
    if (*target != '#') {
        User *other = find(nicks, target);
        if (other)
            send(other, line);
        else
            reply(user, 401, target, "No such nick");
        if (other && other->away) reply(user, 301, target, other->away);
        return;
    }
    int place = place_of(user, target);
    if (place < 0) {
        reply(user, 404, target, "Cannot send to room");
        return;
    }
    Room *room = user->rooms[place];
    char **oldest = &room->history[room->said++ % HISTORY];
    free(*oldest), *oldest = strdup(line);
    broadcast(room, line, user);
}

static void topic(User *user, const char *target, const char *text) {
    Room *room = find(rooms, target);
    if (!room) {
        reply(user, 403, target, "No such room");
        return;
    }
    free(room->topic), room->topic = strdup(text);
    broadcast(room, formatted(":%s TOPIC %s :%s", user->nick, target, text), NULL);
}

static void quit(User *user) {
    while (user->room_count) leave(user, user->rooms[0]->name, "quit");
    erase(nicks, user->nick), erase(users, user->peer);
    free(user->away), free(user->outbox), free(user);
}

/* A line is a verb, perhaps a target, and perhaps a text after a colon. */
static void interpret(User *user, char *verb) {
    char *colon = strstr(verb, " :"), *target = verb;
    const char *text = colon ? (*colon = 0, colon + 2) : "";
    for (; *target && *target != ' '; target++) *target = toupper(*target);
    if (*target) *target++ = 0;
    if (!strcmp(verb, "PING"))
        send(user, formatted("PONG :%s", text));
    else if (!strcmp(verb, "NICK"))
        nick(user, target);
    else if (!*user->nick)
        reply(user, 451, "", "You have not registered");
    else if (!strcmp(verb, "JOIN"))
        enter(user, target);
    else if (!strcmp(verb, "PART"))
        leave(user, target, text);
    else if (!strcmp(verb, "PRIVMSG"))
        say(user, target, text);
    else if (!strcmp(verb, "TOPIC"))
        topic(user, target, text);
    else if (!strcmp(verb, "NAMES"))
        names(user, target);
    else if (!strcmp(verb, "AWAY"))
        free(user->away), user->away = *text ? strdup(text) : NULL;
    else if (!strcmp(verb, "QUIT"))
        quit(user);
    else
        reply(user, 421, verb, "Unknown command");
}

static void compose(char *peer, char *line) {
    static const char *remarks[] = {"hello everyone", "did the build pass?", "lunch in ten minutes",
                                    "see the notes from yesterday's meeting", "ok"};
    int who = draw(PEERS), pick = draw(100), which = draw(5), other = draw(600),
        room = (who + 7 * which) % 90;
    const char *remark = remarks[which];
    sprintf(peer, "10.0.0.1:%d", 40000 + who);
    if (pick == 0)
        strcpy(line, "QUIT");
    else if (pick == 1)
        sprintf(line, "AWAY :%s", remark);
    else if (pick == 2)
        strcpy(line, "AWAY");
    else if (pick == 3)
        sprintf(line, "TOPIC #room%d :%s", room, remark);
    else if (pick == 4)
        strcpy(line, "DANCE");
    else if (pick == 5)
        strcpy(line, "JOIN lobby");
    else if (pick < 8)
        sprintf(line, "NAMES #room%d", room);
    else if (pick < 11)
        sprintf(line, "PING :%d", other);
    else if (pick < 17)
        sprintf(line, "NICK guest%d", other);
    else if (pick < 22)
        sprintf(line, "PART #room%d :bye", room);
    else if (pick < 40)
        sprintf(line, "JOIN #room%d", room);
    else if (pick < 50)
        sprintf(line, "privmsg guest%d :%s", other, remark);
    else
        sprintf(line, "PRIVMSG #room%d :%s", room, remark);
}

int main(void) {
    for (int received = 1, n = getenv("N") ? atoi(getenv("N")) : 6000; received <= n; received++) {
        char peer[NAME], line[LINE];
        compose(peer, line);
        User *user = find(users, peer);
        if (!user) user = insert(users, peer, calloc(1, sizeof(User))), strcpy(user->peer, peer);
        interpret(user, line);
        if (received % BATCH == 0 || received == n) flush();
    }
    printf("%ld\n", checksum);
}
