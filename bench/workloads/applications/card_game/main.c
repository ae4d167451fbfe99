/* N rounds of a trick-taking game with bids and trumps, for four players drawn from a club. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CLUBS, DIAMONDS, HEARTS, SPADES, NO_TRUMP, NOT_LED };
enum { JACK = 11, QUEEN, KING, ACE };
enum { MEMBERS = 7, SLOTS = 128 };
typedef enum { BOLD, CAREFUL, WILD } Style;
typedef struct {
    int suit, rank;
} Card;
typedef struct {
    const char *name;
    Style style;
} Player;
typedef struct {
    Player player;
    Card hand[13];
    int count, bid, tricks, penalty;
} Seat;
typedef struct {
    const char *name;
    long points, made, over_bid, short_bid;
} Row;

static const Player club[MEMBERS] = {{"Ada", BOLD},  {"Bruno", CAREFUL}, {"Chen", CAREFUL},
                                     {"Dara", WILD}, {"Emil", BOLD},     {"Farah", CAREFUL},
                                     {"Gus", WILD}};
static Card deck[52];
static Seat seats[4];
static int trump, nrows, nwinning;
static Row scores[SLOTS], *rows[MEMBERS];
static long winning_cards[4][ACE + 1], *winning_order[52], seed = 1789, checksum;

static int roll(int below) {
    seed = seed * 48271 % 2147483647;
    return seed % below;
}
static void mix(long amount) {
    checksum = (checksum * 31 + amount) % 1000000007;
}

static Card take(Card *cards, int *count, int at) {
    Card card = cards[at];
    memmove(cards + at, cards + at + 1, (--*count - at) * sizeof *cards);
    return card;
}

static int bid(const Seat *s) {
    int points = 0;
    for (int i = 0; i < s->count; i++) {
        if (s->hand[i].rank >= JACK) points += s->hand[i].rank - 10;
        if (s->hand[i].suit == trump) points++;
    }
    if (s->player.style == BOLD) points += 2;
    if (s->player.style == CAREFUL && points > 0) points--;
    return points / 4;
}

static void deal(void) {
    Player members[MEMBERS];
    Card stock[52];
    int left = 52;
    memcpy(members, club, sizeof club);
    memcpy(stock, deck, sizeof deck);
    for (int i = 0; i < 4; i++) {
        int at = roll(MEMBERS - i);
        seats[i] = (Seat){.player = members[at]};
        memmove(members + at, members + at + 1, (MEMBERS - i - at - 1) * sizeof *members);
    }
    for (Seat *s = seats; s < seats + 4; s++) {
        while (s->count < 13) s->hand[s->count++] = take(stock, &left, roll(left));
        s->bid = bid(s);
    }
}

static int beats(Card card, const Card *best) {
    if (!best) return 1;
    return card.suit == best->suit ? card.rank > best->rank : card.suit == trump;
}

static int legal(const Seat *s, int led, int broken, int *places) {
    int n = 0;
    for (int i = 0; i < s->count; i++)
        if (led == NOT_LED ? broken || s->hand[i].suit != trump : s->hand[i].suit == led)
            places[n++] = i;
    if (n == 0)
        for (; n < s->count; n++) places[n] = n;
    return n;
}

static int choose(const Seat *s, int led, const Card *best, int broken) {
    int places[13], n = legal(s, led, broken, places);
    if (s->player.style == WILD) return places[roll(n)];
    int wants = s->tricks < s->bid, chosen = -1, top = 0;
    for (int i = 0; i < n; i++) {
        Card card = s->hand[places[i]];
        int wins = beats(card, best), height = card.rank + (card.suit == trump ? 13 : 0),
            merit = -height;
        if (wants && wins)
            merit = s->player.style == BOLD || led == NOT_LED ? 100 + height : 100 - height;
        if (!wants && !wins) merit = 100 + height;
        if (chosen < 0 || merit > top) top = merit, chosen = places[i];
    }
    return chosen;
}

static int play_trick(int leader, int *broken) {
    int led = NOT_LED, winner = 0, penalty = 0;
    Card table[4], *best = NULL;
    for (int i = 0; i < 4; i++) {
        int turn = (leader + i) % 4;
        Seat *s = &seats[turn];
        Card card = table[i] = take(s->hand, &s->count, choose(s, led, best, *broken));
        if (led == NOT_LED) led = card.suit;
        if (card.suit == trump) *broken = 1;
        if (card.suit == SPADES && card.rank == QUEEN) penalty += 5;
        if (card.suit == HEARTS && trump == NO_TRUMP) penalty++;
        if (beats(card, best)) best = &table[i], winner = turn;
    }
    seats[winner].tricks++;
    seats[winner].penalty += penalty;
    long *times = &winning_cards[best->suit][best->rank];
    if ((*times)++ == 0) winning_order[nwinning++] = times;
    return winner;
}

static Row *row_of(const char *name) {
    unsigned h = 2166136261u;
    for (const char *p = name; *p; p++) h = (h ^ *p) * 16777619u;
    while (scores[h % SLOTS].name && strcmp(scores[h % SLOTS].name, name)) h++;
    Row *row = &scores[h % SLOTS];
    if (!row->name) row->name = name, rows[nrows++] = row;
    return row;
}

static void score(const Seat *s) {
    Row *row = row_of(s->player.name);
    int surplus = s->tricks - s->bid, gain;
    if (surplus == 0)
        gain = 20 + s->bid * 10, row->made++;
    else if (surplus > 0)
        gain = s->bid * 10 - surplus * 2, row->over_bid++;
    else
        gain = surplus * 10, row->short_bid++;
    row->points += gain - s->penalty;
    mix(gain + 1000);
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 100;
    for (int i = 0; i < 52; i++) deck[i] = (Card){i % 4, i / 4 + 2};
    while (n--) {
        trump = roll(5);
        deal();
        int leader = 0, broken = 0;
        while (seats[0].count) leader = play_trick(leader, &broken);
        for (int i = 0; i < 4; i++) score(&seats[i]);
    }
    for (int i = 0; i < nrows; i++)
        mix(labs(rows[i]->points)), mix(rows[i]->made), mix(rows[i]->over_bid),
            mix(rows[i]->short_bid);
    for (int i = 0; i < nwinning; i++) mix(*winning_order[i]);
    printf("%ld\n", checksum);
    return 0;
}
