/* Parses a JSON list of N employees into structs, then answers 400 queries about them. */
#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>
#include <string.h>

static long seed = 1;
static int draw(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}

typedef struct {
    double salary, bonus;
    bool has_bonus;
} Pay;
typedef struct {
    int id, age;
    bool remote;
    Pay pay;
} Person;

static char *document(int count) {
    char *text = malloc(count * 112L + 3), *end = text;
    *end++ = '[';
    for (int id = 0; id < count; id++) {
        int age = draw(45), pay = draw(9000), kind = draw(4);
        char bonus[16] = "null";
        if (kind == 0) sprintf(bonus, "%d", age * 10);
        end += sprintf(
            end, "%s{\"id\":%d,\"age\":%d,\"remote\":%s,\"pay\":{\"salary\":%d.5,\"bonus\":%s}}",
            id ? "," : "", id, age + 20, kind == 1 ? "true" : "false", pay, bonus);
    }
    strcpy(end, "]");
    return text;
}

static bool take(char **at, const char *word) {
    size_t size = strlen(word);
    if (strncmp(*at, word, size) != 0) return false;
    *at += size;
    return true;
}

/* Reads an object's fields in any order. The nested object's keys differ from the outer's. */
static void parse_fields(char **at, Person *person) {
    take(at, "{");
    do {
        if (take(at, "\"id\":"))
            person->id = strtod(*at, at);
        else if (take(at, "\"age\":"))
            person->age = strtod(*at, at);
        else if (take(at, "\"remote\":"))
            person->remote = !take(at, "false") && take(at, "true");
        else if (take(at, "\"pay\":"))
            parse_fields(at, person);
        else if (take(at, "\"salary\":"))
            person->pay.salary = strtod(*at, at);
        else if (take(at, "\"bonus\":") && !take(at, "null")) {
            person->pay.has_bonus = true;
            person->pay.bonus = strtod(*at, at);
        }
    } while (take(at, ","));
    take(at, "}");
}

static Person *parse(char *at, int *count) {
    int capacity = 16;
    Person *staff = malloc(capacity * sizeof *staff);
    for (*count = 0, take(&at, "["); *at == '{'; take(&at, ",")) {
        if (*count == capacity) staff = realloc(staff, (capacity *= 2) * sizeof *staff);
        staff[*count] = (Person){0};
        parse_fields(&at, &staff[(*count)++]);
    }
    return staff;
}

int main(void) {
    int count;
    char *text = document(getenv("N") ? atoi(getenv("N")) : 100);
    Person *staff = parse(text, &count);
    free(text);
    double checksum = 0;
    for (int query = 0; query < 400; query++) {
        int from = draw(40) + 15, until = from + 15;
        double total = 0;
        const Person *best = NULL;
        for (const Person *person = staff; person < staff + count; person++) {
            if (person->remote || person->age < from || person->age > until) continue;
            double pay = person->pay.salary;
            if (person->pay.has_bonus) pay += person->pay.bonus;
            total += pay;
            if (!best || person->pay.salary > best->pay.salary) best = person;
        }
        checksum += total * 2 + (best ? best->id : 0);
    }
    printf("%.0f\n", checksum);
}
