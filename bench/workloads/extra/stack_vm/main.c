/* Counts the Collatz steps of 1 to N with a program for a small stack machine. */
#include <stdio.h>
#include <stdlib.h>

typedef enum { PUSH, LOAD, STORE, JUMP, UNLESS, HALT, ADD, SUB, MUL, DIV, MOD } Op;
typedef struct {
    Op op;
    int arg;
} Instruction;

static long run(const Instruction *program, long input) {
    long stack[16] = {0}, slots[2] = {input, 0};
    int top = -1, pc = 0;
    for (;;) {
        Instruction in = program[pc++];
        switch (in.op) {
        case PUSH:
            stack[++top] = in.arg;
            break;
        case LOAD:
            stack[++top] = slots[in.arg];
            break;
        case STORE:
            slots[in.arg] = stack[top--];
            break;
        case JUMP:
            pc = in.arg;
            break;
        case UNLESS:
            if (stack[top--] == 0) pc = in.arg;
            break;
        case HALT:
            return stack[top];
        case ADD:
            top--;
            stack[top] += stack[top + 1];
            break;
        case SUB:
            top--;
            stack[top] -= stack[top + 1];
            break;
        case MUL:
            top--;
            stack[top] *= stack[top + 1];
            break;
        case DIV:
            top--;
            stack[top] /= stack[top + 1];
            break;
        case MOD:
            top--;
            stack[top] %= stack[top + 1];
            break;
        }
    }
}

static const Instruction collatz[] = {
    {LOAD, 0},  {PUSH, 1}, {SUB},     {UNLESS, 24}, {LOAD, 1}, {PUSH, 1},    {ADD},
    {STORE, 1}, {LOAD, 0}, {LOAD, 0}, {PUSH, 2},    {MOD},     {UNLESS, 19}, {PUSH, 3},
    {MUL},      {PUSH, 1}, {ADD},     {STORE, 0},   {JUMP, 0}, {PUSH, 2},    {DIV},
    {STORE, 0}, {JUMP, 0}, {HALT},    {LOAD, 1},    {HALT},
};

int main(void) {
    long n = getenv("N") ? atol(getenv("N")) : 10, steps = 0;
    for (long start = 1; start <= n; start++) steps += run(collatz, start);
    printf("%ld\n", steps);
}
