/* Solves N sudoku puzzles, made by blanking a full grid, by backtracking. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static long seed = 7;
static int draw(int below) {
    seed = seed * 16807 % 2147483647;
    return seed % below;
}

typedef struct {
    int row, column;
} Cell;
static int grid[9][9], holes;
static Cell blanks[81];
static long tries;
static const int corner[] = {0, 0, 0, 3, 3, 3, 6, 6, 6};

static bool fits(int row, int column, int digit) {
    for (int i = 0; i < 9; i++)
        if (grid[row][i] == digit || grid[i][column] == digit) return false;
    for (int down = 0; down < 3; down++)
        for (int across = 0; across < 3; across++)
            if (grid[corner[row] + down][corner[column] + across] == digit) return false;
    return true;
}

static bool solve(int from) {
    if (from == holes) return true;
    Cell cell = blanks[from];
    for (int digit = 1; digit <= 9; digit++) {
        if (!fits(cell.row, cell.column, digit)) continue;
        tries++;
        grid[cell.row][cell.column] = digit;
        if (solve(from + 1)) return true;
    }
    grid[cell.row][cell.column] = 0;
    return false;
}

static void deal(void) {
    int shift = draw(9);
    holes = 0;
    for (int row = 0; row < 9; row++)
        for (int column = 0; column < 9; column++) {
            grid[row][column] = (row * 3 + corner[row] / 3 + column + shift) % 9 + 1;
            if (draw(100) >= 60 || holes == 55) continue;
            grid[row][column] = 0;
            blanks[holes++] = (Cell){row, column};
        }
}

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, checksum = 0;
    while (n--) {
        deal();
        if (!solve(0)) return 1;
        checksum += grid[0][0] * 100 + grid[4][4] * 10 + grid[8][8];
    }
    printf("%ld\n", checksum + tries);
}
