/* Counts the ways to place nine queens on N boards, each with one square out of use. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int row, column;
} Square;

static bool safe(const int *placed, int row, int column) {
    for (int earlier = 0; earlier < row; earlier++) {
        int gap = row - earlier, taken = placed[earlier];
        if (taken == column || taken == column - gap || taken == column + gap) return false;
    }
    return true;
}

static long solve(int size, int *placed, int row, Square hole) {
    if (row == size) return 1;
    long total = 0;
    for (int column = 0; column < size; column++) {
        if (row == hole.row && column == hole.column) continue;
        if (!safe(placed, row, column)) continue;
        placed[row] = column;
        total += solve(size, placed, row + 1, hole);
    }
    return total;
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    int placed[9];
    for (long board = 0; board < n; board++)
        checksum += solve(9, placed, 0, (Square){board % 9, board * board % 7}) * (board + 1);
    printf("%ld\n", checksum);
}
