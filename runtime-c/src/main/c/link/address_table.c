/* The links made at run time: found by number in constant time, and kept on lists so that a drain
 * visits only those that could have something for it. */
#include "links.h"

/* Numbers are consecutive, so their low bits spread them. */
static Address **address_bucket(uint64_t number) {
    return &links.address_buckets[number & (links.address_capacity - 1)];
}

static Address *address_find(uint64_t number) {
    Address *address = links.address_count ? *address_bucket(number) : NULL;
    while (address && address->number != number) address = address->next_in_bucket;
    return address;
}

static void address_hash(Address *address) {
    Address **bucket = address_bucket(address->number);
    address->next_in_bucket = *bucket;
    *bucket = address;
}

static void address_table_grow(void) {
    free(links.address_buckets);
    links.address_capacity = links.address_capacity ? 2 * links.address_capacity : 16;
    links.address_buckets = code_rt_calloc(links.address_capacity, sizeof(Address *));
    for (Address *address = links.address_lists[ADDRESSES_ALL].first; address;
         address = address->places[ADDRESSES_ALL].next)
        address_hash(address);
}

static void address_enlist(Address *address, AddressListName name) {
    AddressList *list = &links.address_lists[name];
    address->places[name] = (AddressPlace){true, list->last, NULL};
    *(list->last ? &list->last->places[name].next : &list->first) = address;
    list->last = address;
}

static void address_delist(Address *address, AddressListName name) {
    AddressList *list = &links.address_lists[name];
    AddressPlace place = address->places[name];
    if (!place.listed) return;
    *(place.previous ? &place.previous->places[name].next : &list->first) = place.next;
    *(place.next ? &place.next->places[name].previous : &list->last) = place.previous;
}

/* Gives the address the next number. */
static void address_table_add(Address *address) {
    if (links.address_count++ == links.address_capacity) address_table_grow();
    address->number = links.next_address++;
    address_hash(address);
    address_enlist(address, ADDRESSES_ALL);
}

static void address_table_remove(Address *address) {
    Address **place = address_bucket(address->number);
    while (*place != address) place = &(*place)->next_in_bucket;
    *place = address->next_in_bucket;
    for (AddressListName name = 0; name < ADDRESS_LISTS; name++) address_delist(address, name);
    links.address_count--;
}

/* A link that is pinned outlives the end of the program, and keeps the table. */
static void address_table_free(void) {
    if (links.address_count > 0) return;
    free(links.address_buckets);
    links.address_buckets = NULL;
    links.address_capacity = 0;
}
