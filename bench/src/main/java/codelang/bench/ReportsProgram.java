package codelang.bench;

import java.util.ArrayList;
import java.util.List;

/**
 * An application with a loop in most handlers. Each file has a table of records with fields of its
 * own, and handlers that total, filter, group, rank and describe them.
 */
final class ReportsProgram extends GeneratedProgram {
  private static final String NUMBERS = "price count weight age score depth width rate level size";
  private static final String TEXTS = "name city kind owner state colour";
  private static final String VERBS = "Total Rank Audit Group Select Describe Balance Scan Review";
  private static final List<String> WORDS = List.of("red", "open", "north", "tea", "late", "gold");

  private List<String> numbers = List.of();
  private List<String> texts = List.of();
  private final List<String> handlers = new ArrayList<>();
  private final List<String> helpers = new ArrayList<>();

  @Override
  void part(int number, int length) {
    numbers = some(roll(2, 4), NUMBERS);
    texts = some(roll(1, 2), TEXTS);
    handlers.clear();
    helpers.clear();
    line("calls = 0\nhistory = []\nindex = {}\n");
    while (written() + 2 * handlers.size() < length - 20) {
      String name = some(1, VERBS).get(0) + number + "_" + (handlers.size() + helpers.size());
      if (handlers.isEmpty() || roll(1, 5) > 1) {
        report(name);
        handlers.add(name);
      } else {
        helper(name);
        helpers.add(name);
      }
    }
    runner(number);
  }

  private void report(String name) {
    line("%s { rows, limit } =>", name);
    line("    total = %d", roll(0, 3));
    var results = new ArrayList<>(List.of("total"));
    for (int loops = roll(1, 4) / 3 + 1; loops > 0; loops--) {
      results.add(loop("v" + loops));
    }
    switch (roll(1, 4)) {
      case 1 -> line("    calls += 1");
      case 2 -> line("    if total > limit * %d, history += total", roll(2, 90));
      case 3 -> line("    if total < -%d, return Refused { total = total }", roll(100, 900));
      default -> line("    total = total / %d", roll(2, 9));
    }
    results.replaceAll(result -> result + " = " + result);
    line("    return %s { %s }\n", pick("Report", "Summary", "Found"), String.join(", ", results));
  }

  /** Adds a loop that leaves its result in {@code v}, and returns that name. */
  private String loop(String v) {
    switch (roll(1, 8)) {
      case 1 -> overRows(v, "[]", "if %s, %s += row".formatted(test(), v));
      case 2 -> overRows(v, "\"\"", "%s = \"$%s$row.%s;\"".formatted(v, v, pick(texts)));
      case 3 -> {
        String field = pick(numbers);
        String better = "if %1$s = null or row.%2$s > %1$s.%2$s, %1$s = row";
        overRows(v, "null", better.formatted(v, field));
      }
      case 4 -> {
        String key = v + "[row." + pick(texts) + "]";
        overRows(v, "{}", "if %s = null, %s = 0".formatted(key, key), key + " += " + number());
      }
      case 5 -> {
        String entry = "%s += { at = i, label = row.%s, value = %s }";
        overRows(v, "[]", entry.formatted(v, pick(texts), number()));
      }
      case 6 -> {
        line("    %s = %d\n    loop\n        if %s ≥ limit, break", v, roll(0, 2), v);
        line("        total += rows[%s].%s * %d", v, pick(numbers), roll(2, 30));
        line("        %s += %d", v, roll(1, 3));
      }
      case 7 -> {
        String pair = "    if other.%s < %s, %s += 1".formatted(pick(numbers), number(), v);
        overRows(v, "0", "loop other over rows", pair);
      }
      default -> overRows(v, "0", "%s = %s * 0.%d + %s".formatted(v, v, roll(1, 9), number()));
    }
    return v;
  }

  private void overRows(String v, String start, String... body) {
    line("    %s = %s\n    loop i, row over rows", v, start);
    for (int extra = roll(1, 3); extra > 0; extra--) {
      step("r" + extra);
    }
    for (String statement : body) {
      line("        %s", statement);
    }
  }

  private void step(String answer) {
    switch (roll(1, helpers.isEmpty() ? 6 : 8)) {
      case 1 -> line("        if %s, continue", test());
      case 2 -> line("        if i > limit + %d, break", roll(1, 40));
      case 3 -> line("        if %s\n            total += %s", test(), number());
      case 4 -> line("        index[row.%s] = %s", pick(texts), number());
      case 5 -> {
        String particle = pick("Floor", "Abs", "Round");
        line("        emit %s { value = %s } to math get %s", particle, number(), answer);
        line("        total += %s.value", answer);
      }
      case 6 -> line("        total += %s", number());
      default -> {
        line("        emit %s { row = row } to this get %s", pick(helpers), answer);
        line("        if %s ∈ Scored, total += %s.value", answer, answer);
      }
    }
  }

  private void helper(String name) {
    line("%s { row } =>", name);
    line("    if %s, return Skipped { reason = \"no $row.%s\" }", test(), pick(texts));
    line("    value = %s", number());
    for (int overrides = roll(1, 3); overrides > 0; overrides--) {
      line("    if %s, value = %s", test(), number());
    }
    line("    return Scored { value = value }\n");
  }

  private String number() {
    String field = "row." + pick(numbers);
    return switch (roll(1, 4)) {
      case 1 -> field;
      case 2 -> field + " * row." + pick(numbers);
      case 3 -> field + " / " + roll(2, 12);
      default -> field + " + " + roll(1, 99);
    };
  }

  private String test() {
    String order = number() + pick(" < ", " > ", " ≤ ", " ≥ ") + roll(1, 60);
    String equality = "row." + pick(texts) + pick(" = \"", " ≠ \"") + pick(WORDS) + "\"";
    return pick(order, order, equality, order + pick(" and ", " or ") + equality);
  }

  private void runner(int number) {
    var fields = new ArrayList<String>();
    numbers.forEach(field -> fields.add(field + " = n * " + roll(1, 9) + " + " + roll(0, 20)));
    texts.forEach(field -> fields.add(field + " = word"));
    line("Part%d { words } =>\n    rows = []\n    sum = 0", number);
    line("    loop n, word over words, rows += { %s }", String.join(", ", fields));
    for (int i = 0; i < handlers.size(); i++) {
      line(
          "    emit %s { rows = rows, limit = %d } to this get a%d",
          handlers.get(i), roll(1, 5), i);
      line("    sum += a%d.total", i);
    }
    for (String helper : helpers) {
      line("    emit %s { row = rows[0] } to this get _", helper);
    }
    line("    return Done { sum = sum + calls, history = history, index = index }");
  }

  @Override
  void entry(int parts) {
    line(
        "emit Get { name = \"WORDS\", default = \"%s\" } to env get text", String.join(" ", WORDS));
    line("emit Split { value = text.value, separator = \" \" } to strings get { value as words }");
    line("sum = 0");
    for (int part = 0; part < parts; part++) {
      line("emit Part%d { words = words } to this get done%d\nsum += done%d.sum", part, part, part);
    }
    line("emit Print { value = sum } to console");
  }

  @Override
  String newStatement(int constant) {
    return "if limit = " + constant + ".25, calls += 2";
  }
}
