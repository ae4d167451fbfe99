package codelang.bench;

import static java.util.stream.Collectors.joining;

import java.util.Locale;

/**
 * One operation, on a value in one place, with one thing between computing the new value and
 * storing it. It is written out as Code; in the fragments, # is a number that keeps its names its
 * own.
 */
record Idiom(Operation operation, Place place, Between between) {
  /** Where the value lives. */
  enum Place {
    /** A variable that no handler shares. */
    LOCAL,
    /** A top-level variable that a handler changes. */
    SHARED,
    /** A part of a shared variable, under a computed key. */
    NESTED,
    /** A handler's field, and then its answer. */
    PARAMETER,
    /** A field of a shared record, which a pure handler takes and answers merged. */
    RECORD,
    /** A field of a shared record, taken into a variable and merged back. */
    FIELD,
    /** A field of a table's entry, which is taken into a variable and assigned back. */
    ENTRY,
    /** The same, where the variable is that of a loop over the table. */
    LOOPED
  }

  /** What comes before the new value is stored. */
  enum Between {
    NOTHING,
    EFFECT,
    FALLIBLE,
    CLASS_TEST;

    String then(String store) {
      return switch (this) {
        case NOTHING -> store;
        case EFFECT -> "emit Write { value = \"\" } to term\n" + store;
        case FALLIBLE -> "total += two\n" + store;
        case CLASS_TEST ->
            "emit Check { i = i } to this get verdict\nif verdict ∈ Accepted, " + store;
      };
    }

    /** Where there is an answer to store, its own class is the one tested. */
    String thenFromAnswer(String store) {
      return this == CLASS_TEST ? "if answer ∈ Next, " + store : then(store);
    }
  }

  private static final String STEP = "emit Step# { i = i, name = \"main\" } to this";
  private static final String TABLE = "state# = { main = { items = start, edits = 0 } }";
  private static final String RECORD = "state# = { items = start, edits = 0 }";

  String name() {
    return (place + "/" + operation + "/" + between).toLowerCase(Locale.ROOT);
  }

  /** The top-level variables and handlers that {@link #statements} uses. */
  String declarations() {
    return switch (place) {
      case LOCAL -> "";
      case SHARED -> step(update("state#"));
      case NESTED -> step(update("state#[name].items"));
      case PARAMETER ->
          block(
              "Apply# { items, i } =>",
              operation.statement("items"),
              answer("items", operation.result("items")));
      case RECORD ->
          step(
                  "emit Apply# { record = state#, i = i } to this get answer",
                  between.thenFromAnswer("state# = answer.record"))
              + block(
                  "Apply# { record, i } =>",
                  operation.statement("record.items"),
                  answer("record", merged("record", operation.result("record.items"))));
      case FIELD ->
          step(
              "items = state#.items",
              operation.change("items"),
              between.then("state# = " + merged("state#", "items")));
      case ENTRY ->
          step(
              "entry = state#[name]",
              operation.change("entry.items"),
              between.then("state#[name] = entry"));
      case LOOPED ->
          step(
              block(
                  "loop key, entry over state#",
                  operation.change("entry.items"),
                  between.then("state#[key] = entry")));
    };
  }

  /** Takes a step for each of {@code turns}, and checks the result. */
  String statements() {
    return switch (place) {
      case LOCAL -> run("items = start", update("items"), "items");
      case SHARED -> run("state# = start", STEP, "state#");
      case PARAMETER ->
          run(
              "items = start",
              "emit Apply# { items = items, i = i } to this get answer\n"
                  + between.thenFromAnswer("items = answer.items"),
              "items");
      case RECORD, FIELD -> run(RECORD, STEP, "state#.items");
      case NESTED, ENTRY, LOOPED -> run(TABLE, STEP, "state#.main.items");
    };
  }

  private String run(String store, String step, String value) {
    return String.join(
        "\n",
        operation.start(),
        store,
        block("loop i over turns", step),
        "assert " + operation.check(value));
  }

  /** Changes the value where it lives. */
  private String update(String value) {
    if (between == Between.NOTHING) {
      return operation.change(value);
    }
    String rest =
        operation.assigns()
            ? between.then("total += 1")
            : "changed = " + operation.result(value) + "\n" + between.then(value + " = changed");
    return operation.statement(value) + "\n" + rest;
  }

  private String answer(String field, String value) {
    return between == Between.NOTHING
        ? "return Next { " + field + " = " + value + " }"
        : "changed = " + value + "\n" + between.then("return Next { " + field + " = changed }");
  }

  private static String merged(String record, String items) {
    return record + " + { items = " + items + ", edits = " + record + ".edits + 1 }";
  }

  private static String step(String... body) {
    return "state# = null\n" + block("Step# { i, name } =>", body);
  }

  /** A header with its body indented below it, less any empty lines. */
  static String block(String header, String... body) {
    return String.join("\n", body)
        .lines()
        .filter(line -> !line.isEmpty())
        .map(line -> "    " + line + "\n")
        .collect(joining("", header + "\n", ""));
  }
}
