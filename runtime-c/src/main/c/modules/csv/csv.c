/* The `csv` module. */
#define CODE_RT_MODULE csv
#define CODE_RT_CONTRACT "../csv/csv.def"
#include "../framework/contract.h"
#include "table.h"

static bool check_separator(const CodeRtText *separator) {
    if (separator->size == 1 && code_rt_csv_can_separate(separator->data[0])) return true;
    code_rt_fail("'separator' must be one ASCII character other than a quote or a line break");
    return false;
}

HANDLE(Parse) {
    if (in->has_separator && !check_separator(&in->separator)) return CODE_RT_FAILED;
    char separator = in->has_separator ? in->separator.data[0] : CODE_RT_CSV_UNKNOWN;
    CodeRtCsvFormat format = {.separator = separator, .header = in->header, .raw = in->raw};
    return code_rt_csv_read(in->value.data, in->value.size, format);
}

HANDLE(Stringify) {
    if (!check_separator(&in->separator)) return CODE_RT_FAILED;
    CodeRtCsvFormat format = {
        .separator = in->separator.data[0], .header = in->header, .raw = in->raw};
    return code_rt_csv_write(in->value, format);
}

DEFINE_MODULE();
