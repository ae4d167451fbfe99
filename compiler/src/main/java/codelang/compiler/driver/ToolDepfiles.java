package codelang.compiler.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the depfiles in which C compilers and linkers list their inputs. */
final class ToolDepfiles {
  private static final Pattern BLANKS = Pattern.compile("(?<!\\\\)\\s+");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([ \t#:])");

  private ToolDepfiles() {}

  /**
   * Returns the prerequisites of the first rule in a file that a C compiler's {@code -MD} wrote.
   */
  static List<String> readPrerequisites(Path file) throws IOException {
    String rule = read(file).replace("\\\n", " ").lines().findFirst().orElse("");
    var names = new ArrayList<String>();
    for (String word : BLANKS.split(rule.substring(rule.indexOf(':') + 1).strip(), -1)) {
      if (!word.isEmpty()) {
        names.add(unescape(word));
      }
    }
    return names;
  }

  /**
   * Returns the inputs in a linker's {@code --dependency-file}, from the empty rule that each has
   * on a line of its own. Some linkers escape a name and some do not.
   */
  static List<Path> readLinkerInputs(Path file, Path directory) throws IOException {
    var inputs = new LinkedHashSet<Path>();
    for (String line : read(file).split("\n", -1)) {
      if (line.endsWith(":")) {
        String name = line.substring(0, line.length() - 1);
        Path input = directory.resolve(name);
        inputs.add(input.toFile().exists() ? input : directory.resolve(unescape(name)));
      }
    }
    return List.copyOf(inputs);
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  private static String unescape(String name) {
    return ESCAPE.matcher(name).replaceAll("$1").replace("$$", "$");
  }
}
