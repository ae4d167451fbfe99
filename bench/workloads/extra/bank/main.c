/* Makes N requests of a bank, which freezes an account after three overdrafts. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static long seed = 7;
static int draw(int below) {
    seed = seed * 16807 % 2147483647;
    return seed % below;
}

typedef enum { FROZEN, FUNDS, PAYEE, ACCEPTED } Verdict;
typedef struct {
    Verdict verdict;
    long balance;
} Outcome;
typedef struct {
    int id, strikes;
    long balance;
    bool frozen;
} Account;
typedef struct {
    enum { DEPOSIT, WITHDRAW, TRANSFER } kind;
    int account, payee, amount;
} Request;
static Account *accounts;
static long fees;

static Outcome deposit(Account *a, int amount) {
    if (a->frozen) {
        if (amount < 400) return (Outcome){FROZEN};
        a->frozen = false;
        a->strikes = 0;
    }
    return (Outcome){ACCEPTED, a->balance += amount};
}

static Outcome withdraw(Account *a, int amount) {
    if (a->frozen) return (Outcome){FROZEN};
    if (a->balance < amount) {
        if (++a->strikes >= 3) a->frozen = true;
        return (Outcome){FUNDS};
    }
    return (Outcome){ACCEPTED, a->balance -= amount};
}

static Outcome transfer(Account *a, Account *payee, int amount) {
    if (payee->frozen) return (Outcome){PAYEE};
    Outcome taken = withdraw(a, amount + 2);
    if (taken.verdict != ACCEPTED) return taken;
    fees += 2;
    deposit(payee, amount);
    return taken;
}

static Request next_request(void) {
    int kind = draw(10), who = draw(1000), sum = draw(500);
    if (kind < 3) return (Request){DEPOSIT, who, 0, sum};
    if (kind < 7) return (Request){WITHDRAW, who, 0, sum};
    return (Request){TRANSFER, who, draw(1000), sum};
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0, refusals[3] = {0};
    accounts = malloc(1000 * sizeof *accounts);
    for (int id = 0; id < 1000; id++) accounts[id] = (Account){id, 0, 1000, false};
    while (n--) {
        Request r = next_request();
        Account *a = &accounts[r.account];
        Outcome outcome = r.kind == DEPOSIT    ? deposit(a, r.amount)
                          : r.kind == WITHDRAW ? withdraw(a, r.amount)
                                               : transfer(a, &accounts[r.payee], r.amount);
        if (outcome.verdict == ACCEPTED)
            checksum += outcome.balance;
        else
            refusals[outcome.verdict]++;
    }
    printf("%ld\n",
           checksum + fees + refusals[FROZEN] * 3 + refusals[FUNDS] * 5 + refusals[PAYEE] * 7);
}
