/* Richards' task scheduler, with the tasks in an array, until the idle task has run N times. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORKER_ID = 1, HANDLER_A, HANDLER_B, DEVICE_A, DEVICE_B };
typedef enum { IDLE, WORKER, HANDLER, DEVICE } Kind;
typedef struct Packet {
    struct Packet *next;
    int id, datum, data[4];
    bool work;
} Packet;
typedef struct {
    Kind kind;
    int priority, control, count, target;
    bool pending, waiting, held;
    Packet *queue, *work, *devices, *saved;
} Task;

static Task tasks[6];
static int current = 5;
static long queued, holds;

static void append(Packet **queue, Packet *packet) {
    while (*queue) queue = &(*queue)->next;
    packet->next = NULL;
    *queue = packet;
}

static Packet *take(Packet **queue) {
    Packet *packet = *queue;
    *queue = packet->next;
    return packet;
}

static void suspend(void) {
    tasks[current].waiting = true;
}
static void hold(void) {
    holds++;
    tasks[current--].held = true;
}

static void release(int id) {
    tasks[id].held = false;
    if (tasks[id].priority > tasks[current].priority) current = id;
}

static void send(Packet *packet) {
    int target = packet->id;
    queued++;
    packet->id = current;
    bool first = !tasks[target].queue;
    append(&tasks[target].queue, packet);
    if (first) {
        tasks[target].pending = true;
        if (tasks[target].priority > tasks[current].priority) current = target;
    }
}

static void run_idle(Task *task) {
    if (--task->count == 0) {
        hold();
        return;
    }
    bool odd = task->control & 1;
    task->control = odd ? (task->control >> 1) ^ 0xD008 : task->control >> 1;
    release(odd ? DEVICE_B : DEVICE_A);
}

static void run_worker(Task *task, Packet *packet) {
    if (!packet) {
        suspend();
        return;
    }
    packet->id = task->target = HANDLER_A + HANDLER_B - task->target;
    packet->datum = 0;
    for (int i = 0; i < 4; i++) {
        if (++task->count > 26) task->count = 1;
        packet->data[i] = task->count;
    }
    send(packet);
}

static void run_handler(Task *task, Packet *packet) {
    if (packet) append(packet->work ? &task->work : &task->devices, packet);
    Packet *work = task->work;
    if (work && work->datum >= 4)
        send(take(&task->work));
    else if (work && task->devices) {
        Packet *device = take(&task->devices);
        device->datum = work->data[work->datum++];
        send(device);
    } else
        suspend();
}

static void run_device(Task *task, Packet *packet) {
    Packet *saved = task->saved;
    task->saved = packet;
    if (packet)
        hold();
    else if (saved)
        send(saved);
    else
        suspend();
}

static void schedule(void) {
    while (current >= 0) {
        Task *task = &tasks[current];
        if (task->held || (task->waiting && !task->pending)) {
            current--;
            continue;
        }
        Packet *packet = NULL;
        if (task->waiting) {
            packet = take(&task->queue);
            task->waiting = false;
            task->pending = task->queue != NULL;
        }
        switch (task->kind) {
        case IDLE:
            run_idle(task);
            break;
        case WORKER:
            run_worker(task, packet);
            break;
        case HANDLER:
            run_handler(task, packet);
            break;
        case DEVICE:
            run_device(task, packet);
            break;
        }
    }
}

static void add_task(int id, Kind kind, int packets, int packet_id) {
    tasks[id] = (Task){
        .kind = kind, .priority = 1000 * id, .pending = packets > 0, .waiting = kind != IDLE};
    while (packets--) {
        Packet *packet = malloc(sizeof *packet);
        *packet = (Packet){.id = packet_id, .work = kind == WORKER};
        append(&tasks[id].queue, packet);
    }
}

int main(void) {
    add_task(0, IDLE, 0, 0);
    add_task(WORKER_ID, WORKER, 2, WORKER_ID);
    add_task(HANDLER_A, HANDLER, 3, DEVICE_A);
    add_task(HANDLER_B, HANDLER, 3, DEVICE_B);
    add_task(DEVICE_A, DEVICE, 0, 0);
    add_task(DEVICE_B, DEVICE, 0, 0);
    tasks[0].control = 1;
    tasks[0].count = getenv("N") ? atoi(getenv("N")) : 1000;
    tasks[WORKER_ID].target = HANDLER_A;
    schedule();
    printf("%ld\n", queued * 10000000 + holds);
}
