package codelang.bench;

import java.util.ArrayList;
import java.util.List;

/**
 * An application in the manner of a text editor. Handlers take a record and answer a changed one,
 * by chains of comparisons with keys, ranges, merges and joined text, and few have a loop. The
 * entry file holds the state in variables that are null at first; keys arrive as pushes, and each
 * redraws a screen of small records that goes to a module.
 */
final class EditorProgram extends GeneratedProgram {
  private static final String VERBS = "Move Insert Erase Select Indent Find Fold Paste Jump Mark";
  private static final List<String> KEYS =
      List.of("up", "down", "left", "right", "home", "end", "tab", "enter", "ctrl+k", "ctrl+s");
  private static final List<String> EXTRAS =
      List.of("anchor", "query", "clip", "hint", "mode", "folded", "saved", "message");

  private final List<String> handlers = new ArrayList<>();

  @Override
  void part(int number, int length) {
    handlers.clear();
    while (written() + 3 * handlers.size() < length - 15) {
      String name = some(1, VERBS).get(0) + number + "_" + handlers.size();
      command(name);
      handlers.add(name);
    }
    line("Part%d { doc, key } =>\n    now = doc", number);
    for (int i = 0; i < handlers.size(); i++) {
      line("    emit %s { doc = now, key = key } to this get a%d", handlers.get(i), i);
      line("    if a%d ∈ Exception, return a%d\n    if a%d ∈ Changed, now = a%d.doc", i, i, i, i);
    }
    line("    return Changed { doc = now }");
  }

  private void command(String name) {
    line("%s { doc, key } =>", name);
    line("    rows = doc.rows\n    row = rows[doc.at]\n    col = doc.col\n    note = \"\"");
    line("    if row = null, return Ignored { why = %s }", text());
    for (int count = roll(5, 9); count > 0; count--) {
      statement("v" + count);
    }
    String fields = pick("col = col", "rows = rows", "rows = rows, col = col");
    line("    return Changed { doc = doc + { %s, %s = note } }\n", fields, pick(EXTRAS));
  }

  private void statement(String v) {
    switch (roll(1, handlers.isEmpty() ? 11 : 12)) {
      case 1 -> line("    if %s, col = %s", key(), pick("0", "col + 1", "doc.at", "doc.top"));
      case 2 -> line("    if %s, note = %s", test(), text());
      case 3 -> line("    if %s and %s, return Ignored { why = %s }", key(), test(), text());
      case 4 -> {
        line("    if %s", key());
        line("        rows = rows[0, doc.at) + [%s] + rows(doc.at, length)", piece());
      }
      case 5 -> {
        line("    %s = doc.%s\n    if %s = null, %s = %s", v, pick(EXTRAS), v, v, piece());
        line("    if %s ∈ String, note = %s[0, %d)", v, v, roll(2, 12));
      }
      case 6 -> {
        String change = pick(EXTRAS) + " = " + pick("true", "null", "col", "row", text());
        line(
            "    if %s or %s\n        return Changed { doc = doc + { %s } }", key(), key(), change);
      }
      case 7 -> {
        line("    emit Length { value = %s } to core get { value as %s }", pick("row", "rows"), v);
        line("    if col > %s, col = %s", v, v);
      }
      case 8 -> {
        String particle = pick("Trim", "Upper", "Lower");
        line("    emit %s { value = %s } to strings get %s", particle, piece(), v);
        line("    if %s, row = %s.value", key(), v);
      }
      case 9 -> line("    if %s, row = %s", test(), piece());
      case 10 -> line("    if %s, note = %s", key(), text());
      case 11 -> {
        if (roll(1, 3) == 1) {
          line("    loop n, other over rows\n        if other[0, col) = row[0, col), col = n");
        } else {
          line("    if col < %d, col = %s", roll(1, 9), pick("col * 2", "col + 4", "0"));
        }
      }
      default -> {
        line("    if %s and doc.top = %d", key(), roll(0, 3));
        line("        emit %s { doc = doc, key = \"redo\" } to this get %s", pick(handlers), v);
        line("        if %s ∉ Changed, return %s\n        rows = %s.doc.rows", v, v, v);
      }
    }
  }

  private String key() {
    return "key = \"" + pick(KEYS) + "\"";
  }

  private String test() {
    return switch (roll(1, 5)) {
      case 1 -> "key[0, 5) = \"ctrl+\"";
      case 2 -> "row[length - 1, length) = \"" + pick(":", "{", ",", ".") + "\"";
      case 3 -> "doc." + pick(EXTRAS) + pick(" = null", " ≠ null");
      case 4 -> "doc." + pick(EXTRAS) + pick(" ∈ String", " ∈ Number", " ∉ Boolean");
      default -> "row[0, 2) ≠ \"" + pick("--", "//", "  ", "# ") + "\"";
    };
  }

  private String piece() {
    return pick(
        "row[0, col)",
        "row[col, length)",
        "row[0, col) + \"" + pick(" ", "()", "-") + "\" + row(col, " + roll(20, 70) + ")",
        "\"" + pick("  ", "> ", "* ") + "\" + row[0, " + roll(20, 70) + ")");
  }

  private String text() {
    String word = pick("no ", "at ", "line ", "cannot ", "saved ", "found ");
    return "\"" + word + "\" + " + pick("key", "col", "doc.name", "doc.at + \":\" + col");
  }

  @Override
  void entry(int parts) {
    line("emit Get { name = \"KEYS\", default = \"%s\" } to env get text", String.join(" ", KEYS));
    line("emit Split { value = text.value, separator = \" \" } to strings get { value as keys }");
    line("current = null\nscreen = null\npressed = 0\ndrawn = 0");
    for (int part = 0; part < parts; part++) {
      line("before%d = null", part);
    }
    line("\nDraw =>\n    cells = []\n    loop n, row over current.rows");
    line("        cell = { y = n, text = row[0, 80), style = \"plain\" }");
    line("        if n = current.at, cell = cell + { style = \"bold\", cursor = current.col }");
    line("        cells += cell");
    line("    emit Stringify { value = cells } to json get shown\n    screen = shown.value");
    line("    emit Length { value = screen } to core get size\n    drawn += size.value\n");
    line("Press =>\n    key = keys[pressed]\n    pressed += 1");
    line("    if current = null");
    line("        current = { name = \"notes\", rows = keys, at = 1, col = 0, top = 0 }");
    for (int part = 0; part < parts; part++) {
      line("    emit Part%d { doc = current, key = key } to this get a%d", part, part);
      line("    if before%d ≠ a%d.doc, before%d = current", part, part, part);
      line("    current = a%d.doc + { top = pressed }", part);
    }
    line("    emit Draw to this");
    line("    if keys[pressed] = null, emit Print { value = drawn } to console");
    line("    if keys[pressed] ≠ null, emit Delay { ms = 0, then = Press } to timer\n");
    line("emit Delay { ms = 0, then = Press } to timer");
  }

  @Override
  String newStatement(int constant) {
    return "if key = \"f" + constant + "\", return Ignored { why = key }";
  }
}
