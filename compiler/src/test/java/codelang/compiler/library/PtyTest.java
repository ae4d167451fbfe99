package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code pty} module, with {@code sh} and its tools as the children. */
final class PtyTest {
  private Workspace ws;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    ws = Libraries.needing(new Workspace(directory), "pty");
  }

  @Test
  void screensAndInput() throws IOException {
    Transcript.of("pty").verify(ws.sanitized(), "");
    assertThat(Files.readString(ws.path("legacy"), ISO_8859_1).replace('\033', '^'))
        .isEqualTo("A\r^[Z\b^\0\1^A\037\177^[A^OP^[1;6D^[15~^[3;3~+a^b^[M #\"");
    assertThat(ws.read("xterm").replace('\033', '^'))
        .isEqualTo("^[27;5;97~^[27;2;13~^[Z^OA^[200~ab^[201~^[<0;3;2m^[<50;1;1M^[<65;1;1M");
    assertThat(ws.read("kitty").replace('\033', '^')).isEqualTo("^[?1u^[1;1R^[?0u^[9;5u^[97;4u^a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"address", "thread"})
  void everyEndIsPushedOnceAfterAllOutput(String sanitizer) {
    String out =
        Libraries.under(sanitizer, ws)
            .run(
                """
                link "console" as c
                link "pty" as pty
                link "timer" as timer
                outputs = {}
                TerminalOutput { id } =>
                    if outputs["$id"] ≠ null, emit Print { value = "twice" } to c
                    outputs["$id"] = true
                TerminalExited { id, code } =>
                    emit Screen { id = id } to pty get screen
                    line = "closed"
                    if screen ∉ Exception, line = screen.lines[0][0].text + screen.code
                    emit Print { value = "$id $code $line" } to c
                Sh { script } =>
                    emit Open { command = "sh", args = ["-c", script], cols = 6, rows = 2 } to pty get t
                    return t
                emit Sh { script = "seq 20000; exit 3" } to this
                emit Sh { script = "kill -TERM \\$\\$" } to this
                emit Sh { script = "trap '' HUP; echo left; cat <&1 & exit 0" } to this
                emit Sh { script = "exec cat" } to this get { id as gentle }
                emit Close { id = gentle } to pty
                Stubborn =>
                    emit Sh { script = "trap '' HUP; echo ready; exec sleep 300" } to this get { id }
                    loop
                        emit Screen { id = id } to pty get { lines }
                        if lines[0][0].text = "ready ", break
                        emit Sleep { ms = 5 } to timer
                    flood = "0123456789abcde\\n"
                    loop i over [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16], flood += flood
                    emit Write { id = id, data = flood } to pty
                    emit Close { id = id } to pty
                emit Stubborn to this
                """)
            .succeeds()
            .out();
    assertThat(out.lines())
        .containsExactlyInAnyOrder(
            "1 3 20000 3", "2 143       143", "3 0 left  0", "4 129 closed", "5 137 closed");
  }

  /** What {@code cat} of a binary file might show, but far denser in control sequences. */
  private static byte[] noise(Random random) {
    String[] pieces =
        "\n \r \t \b x wide日本 é\u0301 \u0301 \u009b \0337 \0338 \033M \033#6 \033c \033]0;t\007 \033P"
            .split(" ", -1);
    String[] numbers = {"", "0", "1", "2", "3", "6", "7", "38", "69", "1049", "999", "9999999999"};
    var text = new StringBuilder();
    for (int i = 0; i < 20_000; i++) {
      text.append(pieces[random.nextInt(pieces.length)]);
      text.append("\033[").append(random.nextInt(5) == 0 ? "?" : "");
      for (int left = random.nextInt(50) == 0 ? 40 : random.nextInt(3); left > 0; left--) {
        text.append(numbers[random.nextInt(numbers.length)]).append(left > 1 ? ";" : "");
      }
      text.append((char) ('@' + random.nextInt(63)));
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    for (int i = 0; i < 500; i++) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    }
    return bytes;
  }

  @Test
  void noOutputHarmsTheProgram() {
    ws.write("noise", noise(new Random(1)))
        .sanitized()
        .run(
            """
            link "pty" as pty
            link "console" as c
            sizes = [[1, 1], [2, 9], [80, 24], [9, 2], [1, 30], [200, 3]]
            turn = 0
            ended = 0
            TerminalOutput { id } =>
                turn += 1
                if turn = 6, turn = 0
                emit Resize { id = id, cols = sizes[turn][0], rows = sizes[turn][1] } to pty
                emit Screen { id = id, scroll = turn } to pty
            TerminalExited { code } =>
                if code = 0, ended += 1
                if ended = 6, emit Print { value = "all" } to c
            loop size over sizes
                emit Open { command = "cat", args = ["noise"], cols = size[0], rows = size[1] } to pty
            """)
        .prints("all\n");
  }
}
