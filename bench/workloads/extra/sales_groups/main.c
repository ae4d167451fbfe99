/* Groups N sales by shop and then by product, for each of fifty price floors. */
#include <stdio.h>
#include <stdlib.h>
#include <stdint.h>
#include <string.h>

static long seed = 1;
static int draw(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}

typedef struct {
    const char *shop, *product;
    int cents;
} Sale;
typedef struct {
    long count, cents, largest;
} Totals;

/* Open addressing, at most half full. Keys are borrowed. */
typedef struct {
    const char *key;
    uint32_t hash;
    void *value;
} Entry;
typedef struct {
    Entry *entries;
    uint32_t capacity, used;
} Table;

static Entry *find(const Table *table, const char *key, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        Entry *e = &table->entries[i & (table->capacity - 1)];
        if (!e->key || (e->hash == hash && strcmp(e->key, key) == 0)) return e;
    }
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 16;
    table->entries = calloc(table->capacity, sizeof(Entry));
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find(table, old.entries[i].key, old.entries[i].hash) = old.entries[i];
    free(old.entries);
}

/* The value under the key; a new one is `size` zeroed bytes. */
static void *obtain(Table *table, const char *key, size_t size) {
    uint32_t hash = 2166136261u;
    for (const char *c = key; *c; c++) hash = (hash ^ (unsigned char)*c) * 16777619u;
    if (table->used * 2 >= table->capacity) grow(table);
    Entry *e = find(table, key, hash);
    if (!e->key) {
        *e = (Entry){key, hash, calloc(1, size)};
        table->used++;
    }
    return e->value;
}

static long sum_and_free(Table *products) {
    long sum = 0;
    for (uint32_t i = 0; i < products->capacity; i++) {
        Totals *totals = products->entries[i].value;
        if (totals) sum += totals->count * totals->largest - totals->cents;
        free(totals);
    }
    free(products->entries);
    free(products);
    return sum;
}

int main(void) {
    int n = getenv("N") ? atoi(getenv("N")) : 100;
    char shop_names[40][24], product_names[150][24];
    for (int i = 0; i < 40; i++) sprintf(shop_names[i], "shop-%d", i);
    for (int i = 0; i < 150; i++) sprintf(product_names[i], "product-%d", i);
    Sale *ledger = malloc(n * sizeof *ledger);
    for (int i = 0; i < n; i++) {
        int shop = draw(40), product = draw(150), cents = draw(10000);
        ledger[i] = (Sale){shop_names[shop], product_names[product], cents};
    }
    long checksum = 0;
    for (int step = 0; step < 50; step++) {
        Table shops = {0};
        for (Sale *sale = ledger; sale < ledger + n; sale++) {
            if (sale->cents < step * 20) continue;
            Table *products = obtain(&shops, sale->shop, sizeof(Table));
            Totals *totals = obtain(products, sale->product, sizeof(Totals));
            totals->count++;
            totals->cents += sale->cents;
            if (sale->cents > totals->largest) totals->largest = sale->cents;
        }
        for (uint32_t i = 0; i < shops.capacity; i++)
            if (shops.entries[i].key) checksum += sum_and_free(shops.entries[i].value);
        free(shops.entries);
    }
    printf("%ld\n", checksum);
}
