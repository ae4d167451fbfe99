/* The `json` module. */
#define CODE_RT_MODULE json
#define CODE_RT_CONTRACT "../json/json.def"
#include "../framework/contract.h"

#include "../support/ascii.h"

HANDLE(Parse) {
    bool rounds = code_rt_spells(in->big.data, in->big.size, "round");
    if (!rounds && !code_rt_spells(in->big.data, in->big.size, "string"))
        return code_rt_fail("'big' must be \"string\" or \"round\", but is \"%s\"", in->big.data);
    CodeRtJsonError error;
    CodeRtValue value = (rounds ? code_rt_json_read_rounding
                                : code_rt_json_read)(in->text.data, in->text.size, &error);
    if (value != CODE_RT_FAILED) return value;
    return code_rt_fail("line %zu, column %zu: %s", error.line, error.column, error.reason);
}

HANDLE(Stringify) {
    CodeRtBuffer text = {0};
    code_rt_json_write(&text, in->value,
                       CODE_RT_JSON_OMIT_CLASS | CODE_RT_JSON_PLAIN_NUMBERS |
                           (in->pretty ? CODE_RT_JSON_PRETTY : 0));
    return code_rt_buffer_finish(&text);
}

DEFINE_MODULE();
