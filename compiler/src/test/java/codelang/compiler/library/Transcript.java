package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import codelang.harness.Checkout;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A conversation with a module, which is linked as {@code m}. A line of one of these forms is an
 * exchange, and any other is Code, in which {@code it} is the last answer:
 *
 * <pre>
 * particle  -&gt;  the whole answer
 * particle  =&gt;  the value of the particle's ...Result
 * particle  !!  part of the message of the module's Exception
 * </pre>
 *
 * Answers are compared as text, so the order of fields and the sign of a zero count.
 */
record Transcript(String module, List<String> lines) {
  static final Path DIRECTORY = Checkout.ROOT.resolve("compiler/src/test/resources/library");

  private static final Pattern EXCHANGE = Pattern.compile("(([A-Z]\\w*).*?) {2,}(->|=>|!!) +(.*)");

  record Exchange(String particle, String className, String arrow, String expected) {
    boolean fails() {
      return arrow.equals("!!");
    }
  }

  static Transcript of(String module) throws IOException {
    return new Transcript(module, Files.readAllLines(DIRECTORY.resolve(module + ".transcript")));
  }

  List<Exchange> exchanges() {
    return lines.stream()
        .map(EXCHANGE::matcher)
        .filter(Matcher::matches)
        .map(Transcript::exchange)
        .toList();
  }

  /** Holds the conversation, with {@code input} as the program's standard input. */
  void verify(Workspace workspace, String input) {
    verifyThrough(workspace, input, "./program");
  }

  /** The same, with a command that ends by running {@code ./program}. */
  void verifyThrough(Workspace workspace, String input, String... command) {
    List<String> printed =
        workspace
            .build(program())
            .feed(input, command)
            .succeeds()
            .out()
            .lines()
            .filter(line -> line.startsWith("> "))
            .map(line -> line.substring(2))
            .toList();
    List<Exchange> exchanges = exchanges();
    assertThat(printed).hasSize(2 * exchanges.size());
    assertSoftly(
        softly -> {
          for (int i = 0; i < exchanges.size(); i++) {
            Exchange exchange = exchanges.get(i);
            var answer = softly.assertThat(printed.get(2 * i)).as(exchange.particle());
            if (exchange.fails()) {
              answer.startsWith(printed.get(2 * i + 1)).contains(exchange.expected());
            } else {
              answer.isEqualTo(printed.get(2 * i + 1));
            }
          }
        });
  }

  private static Exchange exchange(Matcher line) {
    return new Exchange(line.group(1), line.group(2), line.group(3), line.group(4));
  }

  private String program() {
    var program = new StringBuilder("link \"" + module + "\" as m\n");
    program.append(
        """
        link "console" as transcript
        Show { answer, expected } =>
            emit Print { value = "\\n> $answer\\n> $expected" } to transcript
        it = null
        """);
    for (String line : lines) {
      Matcher matcher = EXCHANGE.matcher(line);
      program.append(matcher.matches() ? statements(exchange(matcher)) : line).append('\n');
    }
    return program.toString();
  }

  private String statements(Exchange exchange) {
    String expected =
        switch (exchange.arrow()) {
          case "->" -> exchange.expected();
          case "=>" -> exchange.className() + "Result { value = " + exchange.expected() + " }";
          default -> "\"{\\\"_class\\\":\\\"Exception\\\",\\\"source\\\":\\\"" + module + "\\\"\"";
        };
    return String.join(
        "\n    ",
        "if true",
        "emit " + exchange.particle() + " to m get latest",
        "it = latest",
        "emit Show { answer = latest, expected = " + expected + " } to this");
  }
}
