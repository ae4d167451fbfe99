package codelang.compiler.driver;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An unoptimised build knows a unit by its lowered IR, and makes no C for one that it has. */
final class SeparateUnitsTest {
  private static final String USER =
      """
      log = []
      Peek => return Seen { log = log }
      Note => log += 0
      Use { v } =>
          log += "a"
          emit Helper to this get _
          log += "b"
          emit v to this get other
          return Used { log = log, fits = v ∈ Wanted, kind = other._class, tag = { a = 1, b = -0 } }
      """;

  private static final String MAIN =
      """
      link "console" as term
      type Wanted = { size ∈ Number }
      link "user"
      link "filler"
      Helper => return Helped
      Other => return First
      emit Use { v = Other { size = 1 } } to this get used
      emit Print { value = used } to term
      """;

  /** What is replaced, and by what. Each edit keeps those before it. */
  private record Edit(String file, String before, String after) {}

  private static final List<Edit> EDITS =
      List.of(
          new Edit("main.code", "return Helped", "emit Peek to this"),
          new Edit("main.code", "Helper => emit Peek", "Helper => emit Note"),
          new Edit("main.code", "size ∈ Number", "size ∈ String"),
          new Edit("main.code", "Other =>", "Before => return Second\nOther =>"),
          new Edit("main.code", "return First", "emit Use { v = Before } to this"),
          new Edit("user.code", "a = 1, b = -0", "\"a, b\" = 0"),
          new Edit("user.code", "log += \"b\"", "log += -log"),
          new Edit("user.code", "Use {", "\nUse {"));

  @Test
  void afterEachEditTheProgramIsThatOfABuildFromItsC(@TempDir Path directory) {
    Workspace ws = project(directory);
    String earlier = built(ws);
    for (Edit edit : EDITS) {
      assertThat(ws.read(edit.file())).contains(edit.before());
      ws.write(edit.file(), ws.read(edit.file()).replace(edit.before(), edit.after()));
      String program = built(ws);
      // With the verifier on, units are known by their text.
      assertThat(program)
          .as(edit.after())
          .isNotEqualTo(earlier)
          .isEqualTo(built(ws.with("CODE_VERIFY", "1")));
      earlier = program;
    }
  }

  @Test
  void anEditRecompilesNoOtherFile(@TempDir Path directory) {
    Workspace ws = project(directory);
    built(ws);
    ws.write("user.code", "\n" + USER);
    assertThat(ws.code("build", "-g", "--verbose").succeeds().err())
        .contains("-c cold_")
        .doesNotContainPattern("-c cold_Fill[1-9]");
  }

  private static Workspace project(Path directory) {
    var filler = new StringBuilder();
    for (int i = 0; i < 120; i++) {
      filler.append("Fill" + i + " { a, b } => return Filled { sum = a.x * b[" + i + "] + a.y }\n");
    }
    return new Workspace(directory)
        .with("CODE_VERIFY", "0")
        .write("main.code", MAIN)
        .write("user.code", USER)
        .write("filler.code", filler.toString());
  }

  private static String built(Workspace ws) {
    ws.code("build", "-g", "-o", "program").succeeds();
    return ws.exec("sha256sum", "program").succeeds().out();
  }
}
