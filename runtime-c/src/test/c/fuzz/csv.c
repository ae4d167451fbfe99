/* A libFuzzer target: any text is refused, or gives rows that survive being written and read again.
 * The input's size picks the format. */
#include "modules/csv/table.h"
#include "target.h"

static CodeRtValue read_string_take(CodeRtValue text, CodeRtCsvFormat format) {
    char spare[8];
    CodeRtBytes bytes = code_rt_bytes(text, spare);
    CodeRtValue rows = code_rt_csv_read(bytes.data, bytes.size, format);
    code_rt_release(text);
    return rows;
}

static void try_input(const char *bytes, size_t size) {
    CodeRtCsvFormat format = {
        .separator = ",\";\t'"[size % 5], .header = size & 1, .raw = size & 2};
    CodeRtValue rows = read_string_take(code_rt_string_lossy(bytes, size), format);
    if (is_refused(rows)) return;
    if (format.separator == CODE_RT_CSV_UNKNOWN) format.separator = ',';
    CodeRtValue text = code_rt_csv_write(code_rt_as_array(rows), format);
    assert(text != CODE_RT_FAILED);
    /* A usual separator that was written must be found again without being named. */
    if (strchr(CODE_RT_CSV_SEPARATORS, format.separator)) format.separator = CODE_RT_CSV_UNKNOWN;
    CodeRtValue again = read_string_take(text, format);
    assert(again != CODE_RT_FAILED && code_rt_equal(rows, again));
    code_rt_release(again);
    code_rt_release(rows);
}
