package codelang.compiler.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.library.Libraries;
import codelang.harness.Checkout;
import codelang.harness.Destination;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.opentest4j.TestAbortedException;

/**
 * Runs the examples of the manual. Each page runs from top to bottom in one directory that has a
 * copy of the samples, and a fence's language says what is done with it:
 *
 * <ul>
 *   <li>{@code code} is a program. An {@code output} block after it is what it prints; an {@code
 *       error} block has lines of its refusal or failure.
 *   <li>Any language with {@code file=NAME} writes that file.
 *   <li>{@code console} has commands after "$ ", each followed by all that it writes. A line "..."
 *       stands for any lines, and "…" for anything within a line.
 * </ul>
 */
final class DocsTest {
  private static final Pattern FENCE = Pattern.compile("(?ms)^( *)```([^\n]*)\n(.*?)^\\1```$");
  private static final List<String> NOT_RUN = List.of("text", "ebnf", "c", "java", "json", "sh");
  private static final Pattern OPTIONAL_TOOL = Pattern.compile("\\b(gdb|node|python3)\\b");
  private static final String SEPARATOR = "\036";

  private record Block(String place, String language, String text) {}

  static Stream<String> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(Checkout.ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(Checkout.ROOT.resolve("README.md")), docs)
          .filter(Files::isRegularFile)
          .map(page -> Checkout.ROOT.relativize(page).toString())
          .filter(page -> page.endsWith(".md"))
          .sorted()
          .toList()
          .stream();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pages")
  void examplesAreTrue(String page, @TempDir Path directory) throws IOException {
    var ws = new Workspace(directory);
    ws.in("samples").copy("samples");
    List<Block> blocks = blocks(page);
    var failures = new ArrayList<String>();
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      Block next = i + 1 < blocks.size() ? blocks.get(i + 1) : block;
      try {
        skipIfUnequipped(ws, block);
        if (block.language().equals("code") && next.language().matches("output|error")) {
          runProgram(ws, block, blocks.get(++i));
        } else {
          run(ws, block);
        }
      } catch (AssertionError failure) {
        failures.add(block.place() + ": " + failure.getMessage());
      } catch (TestAbortedException skipped) {
        assertThat(failures).isEmpty();
        throw skipped;
      }
    }
    assertThat(failures).isEmpty();
  }

  /** The rest of the page goes with the block, since it may use what that makes. */
  private static void skipIfUnequipped(Workspace ws, Block block) {
    if (block.language().startsWith("code")) {
      Libraries.linkedBy(ws, block.text());
    } else if (block.language().equals("console")) {
      OPTIONAL_TOOL.matcher(block.text()).results().forEach(tool -> ws.needs(tool.group()));
      if (block.text().contains("-t wasm")) {
        Destination.WASM.needs(ws);
      }
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pages")
  void linksLeadSomewhere(String page) throws IOException {
    Path file = Checkout.ROOT.resolve(page);
    String prose = FENCE.matcher(Files.readString(file)).replaceAll("").replaceAll("`[^`\n]*`", "");
    Matcher link = Pattern.compile("\\]\\(([^)#:]+)(?:#[^)]*)?\\)").matcher(prose);
    assertThat(link.results().map(found -> found.group(1)))
        .allSatisfy(target -> assertThat(file.resolveSibling(target)).exists());
  }

  private static List<Block> blocks(String page) throws IOException {
    String text = Files.readString(Checkout.ROOT.resolve(page));
    return FENCE
        .matcher(text)
        .results()
        .map(
            fence ->
                new Block(
                    page + ":" + (text.substring(0, fence.start()).lines().count() + 1),
                    fence.group(2).strip(),
                    fence.group(3).replaceAll("(?m)^" + fence.group(1), "")))
        .toList();
  }

  private static void run(Workspace ws, Block block) {
    int file = block.language().indexOf(" file=");
    if (file > 0) {
      ws.write(block.language().substring(file + " file=".length()), block.text());
    } else if (block.language().equals("code")) {
      assertThat(buildAndRun(ws, block).succeeds().err()).isEmpty();
    } else if (block.language().equals("console")) {
      runConsole(ws, block.text());
    } else {
      assertThat(block.language()).as("the fence's language").isIn(NOT_RUN);
    }
  }

  private static void runProgram(Workspace ws, Block program, Block expected) {
    Outcome outcome = buildAndRun(ws, program);
    if (expected.language().equals("output")) {
      outcome.prints(expected.text());
    } else {
      outcome.failsWith(expected.text().lines().toArray(String[]::new));
    }
  }

  private static Outcome buildAndRun(Workspace ws, Block program) {
    Outcome build =
        ws.write("main.code", program.text()).code("build", "main.code", "-o", "program");
    if (build.status() != 0) {
      return build;
    }
    Outcome run = ws.exec("./program");
    return new Outcome(run.status(), run.out(), build.err() + run.err());
  }

  /** One shell runs the whole block, so that {@code cd} and {@code export} last. */
  private static void runConsole(Workspace ws, String text) {
    List<String> steps = Arrays.asList(text.split("(?m)^\\$ ", -1));
    assertThat(steps.get(0)).as("text before the first command").isEmpty();
    var script = new StringBuilder("exec 2>&1\n");
    for (String step : steps.subList(1, steps.size())) {
      script.append("printf '" + SEPARATOR + "'\n{ " + command(step));
      script.append("\n} || echo \"" + SEPARATOR + "failed with $?\"\n");
    }
    String transcript = ws.shell(script.toString()).out();
    assertThat(transcript).doesNotContain(SEPARATOR + "failed with");
    String[] outputs = transcript.split(SEPARATOR, -1);
    assertThat(outputs).hasSameSizeAs(steps);
    for (int i = 1; i < steps.size(); i++) {
      String expected = steps.get(i).substring(command(steps.get(i)).length() + 1);
      assertThat(outputs[i].matches(pattern(expected)))
          .withFailMessage("$ %s%nwrote:%n%s", steps.get(i), outputs[i])
          .isTrue();
    }
  }

  private static String command(String step) {
    return step.split("(?<!\\\\)\n", 2)[0];
  }

  private static String pattern(String expected) {
    return expected
        .lines()
        .map(
            line ->
                line.equals("...")
                    ? "(?s:.*\n)?"
                    : Pattern.quote(line).replace("…", "\\E.*\\Q") + "(?:\n|\\z)")
        .collect(Collectors.joining());
  }
}
