package codelang.compiler.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import codelang.compiler.cli.Main;
import codelang.compiler.source.Limits;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each limit on source, from both sides. */
class LimitsTest {
  private Workspace workspace;

  @BeforeEach
  void makeWorkspace(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  static List<Named<IntFunction<String>>> nestings() {
    return List.of(
        named("arrays", n -> "x = " + "[".repeat(n) + "]".repeat(n)),
        named("objects", n -> "x = " + "{ k = ".repeat(n) + "1" + " }".repeat(n)),
        named("parentheses", n -> "x = " + "(".repeat(n) + "1" + ")".repeat(n)),
        named("indices", n -> "a = [0]\nx = " + "a[".repeat(n) + "0" + "]".repeat(n)),
        named("minus signs", n -> "x = " + "-".repeat(n) + "1"),
        named("negations", n -> "x = " + "not ".repeat(n) + "true"),
        named("labels", n -> "type T = " + "Array of ".repeat(n) + "Number"),
        named("shapes", n -> "type T = " + "{ k ∈ ".repeat(n) + "T" + " }".repeat(n)),
        named("bodies on one line", n -> "if true, ".repeat(n) + "x = 1"),
        named("indented bodies", LimitsTest::staircase),
        named("blocks", n -> "let x = 1\n" + "{".repeat(n) + "}".repeat(n)));
  }

  private static String staircase(int steps) {
    var text = new StringBuilder();
    for (int step = 0; step < steps; step++) {
      text.append(" ".repeat(step)).append("if true\n");
    }
    return text + " ".repeat(steps) + "x = 1\n";
  }

  @ParameterizedTest
  @MethodSource("nestings")
  void nesting(IntFunction<String> source) {
    accepts(source.apply(Limits.NESTING));
    refuses(source.apply(Limits.NESTING + 1), "nesting is deeper than the limit of 1000");
  }

  static List<Named<IntFunction<String>>> chains() {
    return List.of(
        named("sum", n -> "x = 1" + " + 1".repeat(n - 1)),
        named("conjunction", n -> "x = true" + " and true".repeat(n - 1)),
        named("fields", n -> "o = {}\nx = o" + ".k".repeat(n - 1)),
        named("splice", n -> "o = {}\nx = \"$o" + ".k".repeat(n - 2) + "\""));
  }

  @ParameterizedTest
  @MethodSource("chains")
  void expressionDepth(IntFunction<String> source) {
    accepts(source.apply(Limits.EXPRESSION_DEPTH));
    refuses(source.apply(Limits.EXPRESSION_DEPTH + 1), "deeper than the limit of 10000");
  }

  @Test
  void fileSize() {
    accepts("|".repeat(Limits.SOURCE_SIZE));
    load("|".repeat(Limits.SOURCE_SIZE + 1)).failsWith("'main.code' is larger than the limit");
  }

  @Test
  void linkedText() {
    workspace.write("half.code", "|".repeat(Limits.SOURCE_SIZE / 2)).write("more.code", "|");
    accepts("link \"half\"\n".repeat(2));
    refuses("link \"half\"\n".repeat(2) + "link \"more\"\n", "more text than the limit of 16 MiB");
  }

  @Test
  void linkDepth() {
    for (int depth = 0; depth <= Limits.LINK_DEPTH; depth++) {
      workspace.write(depth + ".code", depth == 0 ? "" : "link \"" + (depth - 1) + "\"\n");
    }
    accepts("link \"" + (Limits.LINK_DEPTH - 1) + "\"\n");
    refuses("link \"" + Limits.LINK_DEPTH + "\"\n", "links go deeper than the limit of 200");
  }

  @Test
  void linkCount() {
    workspace.write("empty.code", "").write("hundred.code", "link \"empty\"\n".repeat(99));
    String atTheLimit = "link \"hundred\"\n".repeat(Limits.LINKS / 100);
    accepts(atTheLimit);
    refuses(atTheLimit + "link \"empty\"\n", "more links than the limit of 10000");
  }

  @Test
  void linksThatDoubleAtEveryStepAreRefusedInLittleMemory() {
    for (int depth = 0; depth <= 60; depth++) {
      workspace.write(
          depth + ".code", depth == 0 ? "" : ("link \"" + (depth - 1) + "\"\n").repeat(2));
    }
    loadUnderCaps("60.code").failsWith("more links than the limit");
  }

  @Test
  void aHugeFileIsRefusedWithoutBeingRead() throws IOException {
    try (var sparse = new RandomAccessFile(workspace.path("huge.code").toFile(), "rw")) {
      sparse.setLength(8L << 30);
    }
    loadUnderCaps("huge.code").failsWith("larger than the limit of 16 MiB");
  }

  @Test
  void runningOutOfMemoryIsOneLine() {
    workspace.write("main.code", "a=1,".repeat(Limits.SOURCE_SIZE / 8) + "a=1");
    assertThat(loadUnderCaps("main.code").failsWith("memory").err())
        .isEqualTo("error: out of memory\n");
  }

  @Test
  void typesThatBranchAtEveryLevelAreCheckedOnce() {
    String literal = "{ k = ".repeat(200) + "1" + " }".repeat(200);
    workspace.write("main.code", "type T = { k ∈ T } ∪ { k ∈ T, … }\nx ∈ T = " + literal);
    assertThat(workspace.code("check").out()).contains("type-mismatch");
  }

  /** The time cap only ends a hang; it is no measure of speed. */
  private Outcome loadUnderCaps(String file) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return workspace.exec(
        "timeout",
        "120",
        java,
        "-Xmx96m",
        "-XX:+UseSerialGC",
        "-cp",
        System.getProperty("java.class.path"),
        Main.class.getName(),
        "handlers",
        file);
  }

  private Outcome load(String source) {
    return workspace.write("main.code", source).code("build", "--emit", "ir");
  }

  private void accepts(String source) {
    workspace.write("main.code", source).code("check").succeeds();
  }

  private void refuses(String source, String message) {
    Outcome outcome = load(source).failsWith(message, ".code:");
    assertThat(outcome.err()).containsOnlyOnce("error: ");
  }
}
