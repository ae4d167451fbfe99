/* SQLite's five storage classes and the values that stand for them. */
#include "values.h"

#include <math.h>

/* A large integer is bound as it prints, which is how it was read, and not as its binary value. */
static int bind_number(sqlite3_stmt *handle, int place, double n) {
    if (!(fabs(n) < 0x1p63) || (double)(int64_t)n != n)
        return sqlite3_bind_double(handle, place, n);
    if (fabs(n) <= CODE_RT_SAFE_INTEGER) return sqlite3_bind_int64(handle, place, (int64_t)n);
    char digits[CODE_RT_NUMBER_ROOM + 1];
    *code_rt_write_number(digits, n) = '\0';
    return sqlite3_bind_int64(handle, place, strtoll(digits, NULL, 10));
}

static int bind_data(sqlite3_stmt *handle, int place, const CodeRtData *data) {
    bool lasts = !data->narrowed && data->data != data->spare;
    sqlite3_destructor_type keeping = lasts ? SQLITE_STATIC : SQLITE_TRANSIENT;
    const char *bytes = data->size ? data->data : ""; /* NULL would bind a null */
    if (code_rt_is_string(data->value))
        return sqlite3_bind_text(handle, place, bytes, (int)data->size, keeping);
    return sqlite3_bind_blob(handle, place, bytes, (int)data->size, keeping);
}

static CODE_RT_COLD bool refuse_parameter(sqlite3_stmt *handle, int place, const char *problem) {
    const char *name = sqlite3_bind_parameter_name(handle, place);
    if (name) {
        code_rt_fail("the parameter %s %s", name, problem);
    } else {
        code_rt_fail("parameter %d %s", place, problem);
    }
    return false;
}

static bool bind_value(sqlite3_stmt *handle, int place, CodeRtValue v) {
    CodeRtData data;
    int status;
    if (code_rt_is_number(v)) {
        if (isnan(code_rt_as_number(v)))
            return refuse_parameter(handle, place, "is NaN, which SQLite cannot store");
        status = bind_number(handle, place, code_rt_as_number(v));
    } else if (v == CODE_RT_NULL) {
        status = sqlite3_bind_null(handle, place);
    } else if (code_rt_is_boolean(v)) {
        status = sqlite3_bind_int64(handle, place, code_rt_as_boolean(v));
    } else if (code_rt_field_data(&data, v, (CodeRtRule)CODE_RT_RULE_DATA)) {
        status = bind_data(handle, place, &data);
        code_rt_data_discard(&data);
    } else {
        return refuse_parameter(handle, place,
                                "must be null, a boolean, a number, a string or bytes");
    }
    return status == SQLITE_OK || code_rt_refuse_sql(sqlite3_db_handle(handle));
}

static bool bind_by_name(sqlite3_stmt *handle, int count, CodeRtValue params) {
    for (int place = 1; place <= count; place++) {
        const char *name = sqlite3_bind_parameter_name(handle, place);
        if (!name || *name == '?')
            return refuse_parameter(handle, place, "has no name, so 'params' must be an array");
        CodeRtValue v = code_rt_get_borrow(params, name + 1);
        if (v == CODE_RT_ABSENT) return refuse_parameter(handle, place, "is not in 'params'");
        if (!bind_value(handle, place, v)) return false;
    }
    return true;
}

bool code_rt_bind(sqlite3_stmt *handle, CodeRtValue params) {
    int count = sqlite3_bind_parameter_count(handle);
    if (code_rt_is_object(params)) return bind_by_name(handle, count, params);
    if (params != CODE_RT_ABSENT && !code_rt_is_array(params)) {
        code_rt_refuse_field("params", &(CodeRtRule){.expected = "an array or an object"}, params);
        return false;
    }
    int given = params == CODE_RT_ABSENT ? 0 : (int)code_rt_as_array(params)->length;
    if (given != count) {
        code_rt_fail("the statement has %d parameter%s, but 'params' has %d", count,
                     count == 1 ? "" : "s", given);
        return false;
    }
    for (int i = 0; i < count; i++)
        if (!bind_value(handle, i + 1, code_rt_element_borrow(code_rt_as_array(params), i)))
            return false;
    return true;
}

CodeRtValue code_rt_sql_integer(int64_t n) {
    if (fabs((double)n) <= CODE_RT_SAFE_INTEGER) return code_rt_number((double)n);
    char digits[CODE_RT_INTEGER_ROOM];
    sqlite3_snprintf(sizeof digits, digits, "%lld", (long long)n);
    return code_rt_json_read(digits, strlen(digits), &(CodeRtJsonError){0});
}

/* The connection has no mutex, so reading the column's value directly is safe, and is quicker. */
CodeRtValue code_rt_column(sqlite3_stmt *handle, int column) {
    sqlite3_value *value = sqlite3_column_value(handle, column);
    int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER) return code_rt_sql_integer(sqlite3_value_int64(value));
    if (type == SQLITE_FLOAT) return code_rt_foreign_number(sqlite3_value_double(value));
    if (type == SQLITE_NULL) return CODE_RT_NULL;

    const void *bytes = type == SQLITE_TEXT ? sqlite3_value_text(value) : sqlite3_value_blob(value);
    size_t size = (size_t)sqlite3_value_bytes(value);
    if (!bytes && size > 0) code_rt_out_of_memory();
    if (!bytes) bytes = "";
    if (type == SQLITE_BLOB) return code_rt_byte_array(bytes, size);
    if (code_rt_is_utf8(bytes, size)) return code_rt_string(bytes, size);
    return code_rt_fail("the column '%s' holds text that is not UTF-8; CAST it AS BLOB to read it",
                        sqlite3_column_name(handle, column));
}
