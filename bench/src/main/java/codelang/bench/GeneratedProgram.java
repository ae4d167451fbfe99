package codelang.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Writes a program for the build benchmark, in which no two handlers are alike. The seed is fixed,
 * so a size always gives the same text. Every handler runs, on data that the compiler cannot know,
 * and the program fails if one of them does.
 */
abstract class GeneratedProgram {
  private static final int LINES_PER_FILE = 250;

  private final Random dice = new Random(1);
  private final List<String> lines = new ArrayList<>();
  private int parts;
  private int edits;

  /** Adds the lines of one file, which must define the handler {@code Part<number>}. */
  abstract void part(int number, int length);

  /** Adds the lines of the entry file, after its links. */
  abstract void entry(int parts);

  /** Returns a statement with {@code constant} in it, which can open a part's first handler. */
  abstract String newStatement(int constant);

  /** Writes {@code main.code} and the files that it links, about {@code length} lines in all. */
  final void write(Path directory, int length) throws IOException {
    parts = Math.max(1, length / LINES_PER_FILE);
    for (int number = 0; number < parts; number++) {
      part(number, Math.min(length, LINES_PER_FILE) - 10);
      flush(directory.resolve("part" + number + ".code"));
    }
    for (String module : List.of("console", "env", "json", "math", "strings", "timer")) {
      line("link \"%s\" as %s", module, module);
    }
    for (int number = 0; number < parts; number++) {
      line("link \"part%d\"", number);
    }
    entry(parts);
    flush(directory.resolve("main.code"));
  }

  /** Adds a handler that links a module by a path which is known only at run time. */
  static void addComputedLink(Path directory) throws IOException {
    String plugin =
        """

        Open { path } =>
            link path as plugin
            emit Upper { value = path } to plugin get shouted
            unlink plugin
            return shouted

        emit Get { name = "PLUGIN", default = "strings" } to env get { value as plugin_path }
        emit Open { path = plugin_path } to this get opened
        assert opened.value = "STRINGS"
        """;
    Path main = directory.resolve("main.code");
    Files.writeString(main, Files.readString(main) + plugin);
  }

  /** Inserts a statement into a handler of one file, which moves every later line of it. */
  final void edit(Path directory) throws IOException {
    Path file = directory.resolve("part" + parts / 3 + ".code");
    String statement = "    " + newStatement(++edits) + "\n";
    Files.writeString(file, Files.readString(file).replaceFirst(" =>\n", "$0" + statement));
  }

  private void flush(Path file) throws IOException {
    Files.write(file, lines);
    lines.clear();
  }

  final void line(String format, Object... values) {
    lines.addAll(List.of(String.format(Locale.ROOT, format, values).split("\n", -1)));
  }

  final int written() {
    return lines.size();
  }

  /** Returns a whole number, from {@code least} to {@code most} inclusive. */
  final int roll(int least, int most) {
    return least + dice.nextInt(most - least + 1);
  }

  final String pick(List<String> choices) {
    return choices.get(dice.nextInt(choices.size()));
  }

  final String pick(String... choices) {
    return pick(List.of(choices));
  }

  /** Returns {@code count} different ones of the words in a text. */
  final List<String> some(int count, String words) {
    var all = new ArrayList<>(List.of(words.split(" ", -1)));
    Collections.shuffle(all, dice);
    return all.subList(0, count);
  }
}
