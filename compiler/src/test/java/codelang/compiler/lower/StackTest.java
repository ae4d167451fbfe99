package codelang.compiler.lower;

import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A chain of emits that the C stack cannot hold answers an Exception, and one that fits does not.
 */
class StackTest {
  @TempDir Path directory;

  /** Each handler goes {@code depth} deep, holding a value, and then emits to the next. */
  private static String chain(int handlers, int depth) {
    var source = new StringBuilder("link \"console\" as term\n");
    for (int i = 0; i < handlers; i++) {
      String deeper =
          """
              if n < DEPTH
                  emit H# { n = n + 1, held = held } to this get inner
                  return inner + { held = held }
          """;
      String handler =
          "H# { n, held } =>\n"
              + (depth > 1 ? deeper : "")
              + "    emit NEXT { n = 1, held = held } to this get next\n"
              + "    return next + { held = held }\n";
      source.append(
          handler.replace("#", "" + i).replace("NEXT", "H" + (i + 1)).replace("DEPTH", "" + depth));
    }
    return source
        + "H"
        + handlers
        + " => return Bottom { message = \"reached the bottom\" }\n"
        + "emit H0 { n = 1, held = [1] } to this get { message }\n"
        + "emit Print { value = message[length - 16, length) } to term\n";
  }

  @ParameterizedTest
  @CsvSource({"120, 64, --release", "60, 64, --debug", "2000, 1, --debug"})
  void overflowIsAnAnswer(int handlers, int depth, String mode) {
    Workspace workspace = new Workspace(directory).build(chain(handlers, depth), mode);
    workspace.exec("./program").prints("ached the bottom\n");
    workspace.shell("ulimit -s 128 && exec ./program").prints("filled the stack\n");
  }
}
