package codelang.compiler.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.EachCompiler;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What gdb sees of a program that {@code code build -g} made. */
class DebuggerTest {
  private static final String PROGRAM =
      """
      link "console" as term
      seen = ["none"]
      Größe { who, int } =>
          text = "Hello, $who!"
          seen += who
          return Said { text = text }
      Spoil => seen[5] = "fails"
      Greet { who } =>
          parts = [0.1, "a\\n\\$", { k = null, "a b" = true }, Point { x = -0 }, [], "é"]
          parts += 1000000 * 1000000 * 1000000 * 1000
          emit Größe { who = who, int = [1, 2] } to this get r
          emit Spoil to this get _
          return r
      name = "Ada" + "!"
      emit Greet { who = name } to this get { text }
      emit Print { value = text } to term
      """;

  private Workspace workspace;

  @BeforeEach
  void start(@TempDir Path directory) {
    workspace = new Workspace(directory).needs("gdb");
  }

  @EachCompiler
  void showsHandlersAndVariablesAsCodeHasThem(String cc) {
    workspace.compiler(cc).build(PROGRAM, "-g");
    String session =
        gdb(
            "break Größe",
            "run",
            "backtrace",
            "step",
            "step",
            "info locals",
            "print seen",
            "break 13",
            "continue",
            "info locals",
            "print seen",
            "up",
            "print name",
            "continue");
    assertThat(session)
        .containsSubsequence(
            "#0  Größe (who=\"Ada!\", int_=[1, 2]) at ",
            "main.code:3\n",
            "Greet (who=\"Ada!\") at ",
            "main.code:11\n",
            "top_level () at ",
            "main.code:15\n",
            "4\t    text = ",
            "5\t    seen += who\n",
            "text = \"Hello, Ada!!\"\n",
            "$1 = [\"none\"]\n",
            "parts = [0.1, \"a\\n\\$\", { k = null, \"a b\" = true }, Point { x = -0 }, [], \"é\","
                + " 1000000000000000000000]\n",
            "$2 = [\"none\", \"Ada!\"]\n",
            "$3 = \"Ada!\"\n",
            "exited normally")
        .contains("r = Said { text = \"Hello, Ada!!\" }\n");
  }

  @Test
  void cutsLongValuesShort() {
    workspace.build(
        "xs = []\nloop\n    xs += 7\n    if xs[99999] = 7, break\ns = \"abc\" + \"def\"\nxs = s\n",
        "-g");
    assertThat(gdb("break main.code:6", "run", "set print elements 3", "print xs", "print s"))
        .contains("$1 = [7, 7, 7, ...]\n", "$2 = \"abc\"...\n");
  }

  @EachCompiler
  void optimisedCodeKeepsItsLines(String cc) {
    workspace.compiler(cc).build(PROGRAM, "-g", "-r");
    assertThat(gdb("break main.code:16", "run", "backtrace"))
        .containsPattern("#0 .*top_level \\(\\) at .*main.code:16");
  }

  @EachCompiler
  void anyNameCanBeShown(String cc) {
    String program =
        """
        floor = 1, memcpy = "a" + "b", __x = 2, x² = 3, _Bool = 4, uint32_t = 5, top_level = 6
        NULL { int, int_, _, code_rt_show, start, shown } =>
            p0 = [int, int_, code_rt_show, floor, memcpy, __x, x², _Bool, uint32_t, top_level]
            return Answer_boxed_ok { p0 = p0 }
        CodeRtValue => return Done
        Answer_boxed_ok => return Done
        emit NULL { int = 7 } to this get { p0 as data0 }
        assert data0 = [7, null, null, 1, "ab", 2, 3, 4, 5, 6]
        """;
    workspace.compiler(cc).run(program, "-g").prints("");
  }

  private String gdb(String... commands) {
    var words = new ArrayList<>(List.of("gdb", "-batch", "-nx"));
    words.addAll(List.of("-iex", "add-auto-load-safe-path " + workspace.path("")));
    for (String command : commands) {
      words.addAll(List.of("-ex", command));
    }
    words.add("./program");
    Outcome session = workspace.exec(words.toArray(String[]::new)).succeeds();
    assertThat(session.err()).doesNotContain("Python", "auto-load", "leak");
    return session.out();
  }
}
