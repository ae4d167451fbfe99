package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code tty} module in tmux, under the sanitizers. Its program is {@code tty.code}. */
final class TtyTest {
  /** Input, with ^ for ESC and {@code <hex>} for any byte; then each key's name and text. */
  private static final String KEYS =
      """
      aA é É🐟!  ->  a=a shift+a=A space=_ é=é space=_ shift+é=É 🐟=🐟 !=!
      <0d><0a><09><7f><08><00>  ->  enter= enter= tab= backspace= ctrl+backspace= ctrl+space=
      <03><1a><1c><1d><1e><1f>  ->  ctrl+c= ctrl+z= ctrl+\\= ctrl+]= ctrl+6= ctrl+/=
      ^a^A^<01>^<0d>^é  ->  alt+a= shift+alt+a= ctrl+alt+a= alt+enter= alt+é=
      ^^[A^OB^[1;6C^[H^OP^[Z  ->  escape= up= down= ctrl+shift+right= home= f1= shift+tab=
      ^[7~^[3;3~^[24~^[1;133:2D  ->  home= alt+delete= f12= ctrl+left=
      ^[13;2u^[97:65;2u^[105;5u^[27u  ->  shift+enter= shift+a=A ctrl+i= escape=
      ^[27;2;33~^[27;6;65~^[27;5;9~^[32;2u  ->  !=! ctrl+shift+a= ctrl+tab= shift+space=_
      ^[57414u^[57441u^[57400;5u^[57417u^[57426u  ->  enter= ctrl+1= left= delete=
      ^[99~^[?1u^[55296u<ff><c3>x<ed><a0><80>^[1<09>  ->  x=x tab=
      """;

  private static Path program;
  private Workspace ws;

  @BeforeAll
  static void build(@TempDir Path directory) {
    String source = new Workspace(Transcript.DIRECTORY).read("tty.code");
    program = new Workspace(directory).sanitized().build(source).path("program");
  }

  @BeforeEach
  void setUp(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  /** The program logs to standard error. */
  private Tmux logging(int cols, int rows) {
    var tmux = new Tmux(ws, cols, rows, program + " 2>log");
    tmux.writes("log", "started " + cols + " " + rows + "\n");
    return tmux;
  }

  private static byte[] bytes(String spelled) {
    var bytes = new ByteArrayOutputStream();
    for (String piece : spelled.replace("^", "<1b>").split("(?=<\\w\\w>)|(?<=<\\w\\w>)", -1)) {
      if (piece.matches("<\\w\\w>")) {
        bytes.write(Integer.parseInt(piece.substring(1, 3), 16));
      } else {
        bytes.writeBytes(piece.getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @Test
  void everyFormOfAKeyHasItsName() {
    try (Tmux tmux = logging(40, 5)) {
      var expected = new StringBuilder("started 40 5\n");
      for (String line : KEYS.lines().toList()) {
        String[] sides = line.split("  ->  ", -1);
        tmux.send(bytes(sides[0]));
        expected.append(sides[1].replace(' ', '\n').replace('_', ' ')).append('\n');
      }
      tmux.send(bytes("^[1;")).send("5A").send(bytes("<c3>")).send(bytes("<a9>^"));
      expected.append("ctrl+up=\né=é\nescape=\n");
      assertThat(tmux.writes("log", "é=é\nescape=\n")).isEqualTo(expected.toString());
      tmux.send(bytes("^[")).writes("log", "alt+[=");
      tmux.press("C-q").endsWith(0);
    }
  }

  @Test
  void mouseReportsAndResizesArePushed() {
    try (Tmux tmux = logging(40, 5)) {
      assertThat(tmux.format("#{mouse_button_flag}#{mouse_sgr_flag}#{wrap_flag}")).isEqualTo("110");
      String press = "^[<0;3;2M";
      tmux.send(bytes(press.repeat(4) + "^[<0;3;2m^[<54;1;1M^[<35;9;4M^[<73;1;1M^[<1;3;2M"));
      assertThat(tmux.writes("log", "middle").lines().skip(1))
          .containsExactly(
              "press left 1 2 [false,false,false] 1",
              "press left 1 2 [false,false,false] 2",
              "press left 1 2 [false,false,false] 3",
              "press left 1 2 [false,false,false] 1",
              "release left 1 2 [false,false,false] 0",
              "drag right 0 0 [true,false,true] 0",
              "move none 3 8 [false,false,false] 0",
              "wheel down 0 0 [false,true,false] 0",
              "press middle 1 2 [false,false,false] 1");
      tmux.press("C-d").writes("log", "drew 5 0 1\n");
      tmux.run("resize-window", "-x", "30", "-y", "7");
      tmux.writes("log", "resized 30 7\n");
      tmux.press("C-d").writes("log", "drew 7 0 1\n");
      tmux.press("C-q").endsWith(0);
    }
  }

  @Test
  void aLongPasteLosesNoKey() {
    try (Tmux tmux = logging(40, 5)) {
      ws.write("paste", "aé\033[A".repeat(4000) + "z");
      tmux.run("load-buffer", "paste", ";", "paste-buffer");
      assertThat(tmux.writes("log", "z=z"))
          .isEqualTo("started 40 5\n" + "a=a\né=é\nup=\n".repeat(4000) + "z=z\n");
      tmux.press("C-q").endsWith(0);
    }
  }

  @Test
  void aFrameIsLaidOnTheGrid() {
    try (Tmux tmux = logging(20, 6)) {
      tmux.press("C-d").writes("log", "drew 6 0 1\n");
      tmux.shows("again");
      assertThat(tmux.screen().lines())
          .containsExactly(
              "0123456789abcdefghij", "ab   |  cd|fg|hi|", "a b[31mc é", "  ov12lay", "", "again");
      assertThat(tmux.colours().lines().toList().get(3))
          .contains("\033[38;2;1;2;3m\033[48;2;0;122;204mov", "\033[1m\033[38;2;204;204;204m");
      Tmux.await(() -> tmux.format("#{cursor_flag} #{cursor_y} #{cursor_x}"), "1 2 4");
      tmux.press("C-q").endsWith(0);
    }
  }

  @ParameterizedTest
  @CsvSource({"TERM, 143", "HUP, 129", "INT, 130", "ABRT, 134", "PIPE, 0", "SEGV, 1"})
  void aSignalThatEndsTheProgramRestoresTheTerminal(String signal, int status) {
    try (Tmux tmux = logging(60, 9)) {
      tmux.signal(signal);
      if (status == 0) {
        tmux.press("x").writes("log", "x=x");
        tmux.press("C-q");
      }
      tmux.endsWith(status);
    }
  }

  @Test
  void aSignalThatTheProgramHandlesLeavesTheTerminalAlone() {
    try (Tmux tmux = new Tmux(ws, 60, 9, program + " handle 2>log")) {
      tmux.writes("log", "started");
      tmux.signal("TERM");
      tmux.writes("log", "handled");
      assertThat(tmux.format("#{alternate_on}")).isEqualTo("1");
      tmux.press("C-x").endsWith(3);
    }
  }

  @Test
  void whatWentToStandardErrorShowsAfterAFailure() {
    try (Tmux tmux = new Tmux(ws, 70, 20, program + " fail")) {
      assertThat(tmux.endsWith(1).screen()).contains("above\nstarted 70 20\nerror: assertion");
    }
  }

  @Test
  void theEndOfInputActsAsStop() {
    try (Tmux tmux =
        new Tmux(ws, 40, 5, "sh -c 'trap \"\" HUP; " + program + " 2>log; echo $? >end'")) {
      tmux.writes("log", "started");
      tmux.run("kill-server");
      assertThat(tmux.writes("end", "\n")).isEqualTo("0\n");
    }
  }

  @Test
  void withoutATerminalItFails() {
    ws.exec(program.toString()).failsWith("standard input is not a terminal");
  }
}
