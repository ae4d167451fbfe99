/* Takes N orders through pricing, payment and shipping, amending each in place. */
#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>

static long seed = 1;
static int draw(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}

typedef enum { NEW, PRICED, PAID, HELD, SHIPPED } Status;
typedef enum { HOME, NEAR, FAR } Zone;
typedef struct {
    int cents, quantity;
} Item;
typedef struct {
    int percent, minimum;
} Coupon;
typedef struct {
    Zone zone;
    bool express;
} Address;
typedef struct {
    long id, total;
    Status status;
    Item *items;
    int item_count;
    const Coupon *coupon;
    bool has_address;
    Address address;
    const char *problem;
} Order;

static const Coupon small = {10, 0}, large = {25, 5000};
static const Coupon *const coupons[] = {NULL, NULL, NULL, &small, &large};
static const Zone zones[] = {HOME, HOME, NEAR, FAR};

static Order new_order(long id) {
    Order order = {.id = id, .status = NEW, .item_count = draw(4) + 1};
    order.items = malloc(order.item_count * sizeof(Item));
    for (int i = 0; i < order.item_count; i++) {
        order.items[i].cents = draw(3000) + 100;
        order.items[i].quantity = draw(3) + 1;
    }
    int coupon = draw(5), zone = draw(5);
    order.coupon = coupons[coupon];
    order.has_address = zone < 4;
    if (order.has_address) order.address = (Address){zones[zone], coupon == 0};
    return order;
}

static void price(Order *order) {
    long total = 0;
    for (int i = 0; i < order->item_count; i++)
        total += order->items[i].cents * order->items[i].quantity;
    if (order->coupon && total >= order->coupon->minimum)
        total -= total * order->coupon->percent / 100;
    order->status = PRICED;
    order->total = total;
}

static void hold(Order *order, const char *problem) {
    order->status = HELD;
    order->problem = problem;
}

static void charge(Order *order, long credit) {
    if (order->total > credit)
        hold(order, "over the limit");
    else
        order->status = PAID;
}

static void ship(Order *order) {
    static const int postage[] = {[HOME] = 300, [NEAR] = 700, [FAR] = 1500};
    if (order->status != PAID) return;
    if (!order->has_address) {
        hold(order, "no address");
        return;
    }
    order->status = SHIPPED;
    order->total += postage[order->address.zone] * (order->address.express ? 2 : 1);
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 100, revenue = 0, shipped = 0;
    Order last_held = {0};
    for (long id = 0; id < n; id++) {
        Order order = new_order(id);
        price(&order);
        charge(&order, 15000);
        ship(&order);
        if (order.problem) {
            free(last_held.items);
            last_held = order;
        } else {
            revenue += order.total;
            shipped++;
            free(order.items);
        }
    }
    printf("%ld\n", revenue + shipped + last_held.id);
}
