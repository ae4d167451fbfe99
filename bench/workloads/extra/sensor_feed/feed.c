/* A native module: Read { frame } answers Frame { channel, samples }. */
#include "code_abi.h"
#include "sensor.h"

#include <stdlib.h>

uint32_t code_module_abi_version(void) {
    return CODE_ABI_VERSION;
}

void code_module_dispatch(CodeValue *out, const CodeValue *particle) {
    if (!code_is_particle(particle, "Read") || particle->len != 2) {
        code_null(out);
        return;
    }
    int frame = code_slot_at(particle->items, 1)->number;
    const char *keys[] = {"_class", "channel", "samples"};
    void *fields = calloc(3 + SENSOR_SAMPLES, CODE_VALUE_SLOT_SIZE);
    if (!fields) code_runtime_error("out of memory");
    void *samples = code_slot_at(fields, 3);
    for (int i = 0; i < SENSOR_SAMPLES; i++)
        code_number(code_slot_at(samples, i), sensor_sample(frame, i));
    code_str(code_slot_at(fields, 0), "Frame");
    code_number(code_slot_at(fields, 1), frame % SENSOR_CHANNELS);
    code_array(code_slot_at(fields, 2), samples, SENSOR_SAMPLES);
    code_object(out, keys, fields, 3);
    code_release(code_slot_at(fields, 2));
    free(fields);
}
