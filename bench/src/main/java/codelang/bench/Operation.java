package codelang.bench;

/**
 * A change to an Array, a String or an Object that should take amortised constant time. In the
 * fragments of Code, VALUE is where the value lives, {@code i} the step and {@code n} their number.
 */
enum Operation {
  ARRAY_ADD(Start.EMPTY_ARRAY, "VALUE += i", "", sized("n")),
  ARRAY_APPEND(Start.EMPTY_ARRAY, "", "VALUE + [i]", sized("n")),
  ARRAY_APPEND_TWICE(Start.EMPTY_ARRAY, "", "VALUE + [i] + [i + 1]", sized("2 * n")),
  ARRAY_PREPEND(Start.EMPTY_ARRAY, "", "[i] + VALUE", sized("n")),
  ARRAY_PREPEND_TWICE(Start.EMPTY_ARRAY, "", "[i] + ([i + 1] + VALUE)", sized("2 * n")),
  ARRAY_CUT_FRONT(Start.FULL_ARRAY, "", "VALUE[1, length)", "VALUE = []"),
  ARRAY_CUT_BACK(Start.FULL_ARRAY, "", "VALUE[0, length - 1)", "VALUE = []"),
  ARRAY_SLICE_FRONT(Start.FULL_ARRAY, slice("start = 1", "arrays"), "rest.value", "VALUE = []"),
  ARRAY_SLICE_BACK(Start.FULL_ARRAY, slice("end = -1", "arrays"), "rest.value", "VALUE = []"),
  ARRAY_ROTATE(Start.FULL_ARRAY, "", "VALUE[1, length) + [-i]", "VALUE[n - 1] = 1 - n"),
  ARRAY_SET(Start.FULL_ARRAY, "VALUE[i] = -i", "", "VALUE[n - 1] = 1 - n"),
  STRING_ADD(Start.EMPTY_STRING, "VALUE += line", "", sized("32 * n")),
  STRING_APPEND_TWICE(Start.EMPTY_STRING, "", "VALUE + line + \";\"", sized("33 * n")),
  STRING_PREPEND(Start.EMPTY_STRING, "", "line + VALUE", sized("32 * n")),
  STRING_PREPEND_TWICE(Start.EMPTY_STRING, "", "\";\" + (line + VALUE)", sized("33 * n")),
  STRING_CUT_FRONT(Start.FULL_STRING, "", "VALUE[32, length)", "VALUE = \"\""),
  STRING_CUT_BACK(Start.FULL_STRING, "", "VALUE[0, length - 32)", "VALUE = \"\""),
  STRING_SLICE_FRONT(
      Start.FULL_STRING, slice("start = 32", "strings"), "rest.value", "VALUE = \"\""),
  STRING_SLICE_BACK(Start.FULL_STRING, slice("end = -32", "strings"), "rest.value", "VALUE = \"\""),
  OBJECT_SET(Start.EMPTY_OBJECT, "VALUE[\"k$i\"] = i", "", keyed()),
  OBJECT_MERGE(Start.EMPTY_OBJECT, "", "VALUE + { \"k$i\" = i }", keyed()),
  OBJECT_DELETE(
      Start.FULL_OBJECT,
      "emit Delete { value = VALUE, key = \"k$i\" } to objects get rest",
      "rest.value",
      "VALUE = {}");

  /** Statements that put the first value in {@code start}. */
  private static final class Start {
    static final String EMPTY_ARRAY = "start = []";
    static final String FULL_ARRAY = "start = turns";
    static final String EMPTY_STRING = "start = \"\"";
    static final String FULL_STRING = EMPTY_STRING + "\nloop _ over turns, start += line";
    static final String EMPTY_OBJECT = "start = {}";
    static final String FULL_OBJECT = EMPTY_OBJECT + "\nloop i over turns, start[\"k$i\"] = i";
  }

  private final String start;
  private final String statement;
  private final String result;
  private final String check;

  /**
   * @param statement what runs first, if anything
   * @param result the new value, or nothing if the statement has already assigned it
   * @param check what holds after the last step
   */
  Operation(String start, String statement, String result, String check) {
    this.start = start;
    this.statement = statement;
    this.result = result;
    this.check = check;
  }

  private static String sized(String size) {
    return "VALUE[" + size + " - 1] ≠ null and VALUE[" + size + "] = null";
  }

  private static String keyed() {
    return "VALUE.k0 = 0 and VALUE[\"k\" + (n - 1)] = n - 1";
  }

  private static String slice(String bound, String module) {
    return "emit Slice { value = VALUE, " + bound + " } to " + module + " get rest";
  }

  String start() {
    return start;
  }

  boolean assigns() {
    return result.isEmpty();
  }

  String statement(String value) {
    return statement.replace("VALUE", value);
  }

  /** An expression for the new value, to be evaluated after {@link #statement}. */
  String result(String value) {
    return assigns() ? value : result.replace("VALUE", value);
  }

  /** The statements that change {@code value}, with nothing between them. */
  String change(String value) {
    return assigns() ? statement(value) : statement(value) + "\n" + value + " = " + result(value);
  }

  String check(String value) {
    return check.replace("VALUE", value);
  }
}
