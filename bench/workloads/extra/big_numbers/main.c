/* Sums the factorials of 1 to N exactly, in limbs of six digits, lowest first. */
#include <stdio.h>
#include <stdlib.h>

enum { RADIX = 1000000 };
typedef struct {
    int count, *limbs;
} Big;

static Big times(Big big, int factor) {
    Big product = {big.count, malloc((big.count + 1) * sizeof(int))};
    long carry = 0;
    for (int i = 0; i < big.count; i++) {
        long wide = (long)big.limbs[i] * factor + carry;
        carry = wide / RADIX;
        product.limbs[i] = wide - carry * RADIX;
    }
    if (carry) product.limbs[product.count++] = carry;
    return product;
}

static Big plus(Big longer, Big shorter) {
    Big result = {longer.count, malloc((longer.count + 1) * sizeof(int))};
    int carry = 0;
    for (int i = 0; i < longer.count; i++) {
        int sum = longer.limbs[i] + carry + (i < shorter.count ? shorter.limbs[i] : 0);
        carry = sum >= RADIX;
        result.limbs[i] = carry ? sum - RADIX : sum;
    }
    if (carry) result.limbs[result.count++] = carry;
    return result;
}

static void replace(Big *big, Big value) {
    free(big->limbs);
    *big = value;
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    Big factorial = {1, malloc(sizeof(int))}, total = {1, calloc(1, sizeof(int))};
    factorial.limbs[0] = 1;
    for (int k = 1; k <= n; k++) {
        replace(&factorial, times(factorial, k));
        replace(&total, plus(factorial, total));
    }
    for (int i = 0; i < total.count; i++) checksum = (checksum * 31 + total.limbs[i]) % 1000000007;
    printf("%ld\n", checksum);
}
