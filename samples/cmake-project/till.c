#include "prices.h"

#include <stdio.h>

int main(void) {
    prices_answer_Gross price;
    if (prices_Gross(8, &price, NULL) != CODE_ENTRY_ANSWER) return 1;
    printf("till: %g\n", price.value);
}
