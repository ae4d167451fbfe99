package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample editor, driven through tmux, under the sanitizers. */
final class EditorTest {
  private static Path editor;
  private Workspace ws;

  @BeforeAll
  static void build(@TempDir Path directory) {
    Workspace sample = Libraries.needing(new Workspace(directory), "pty").copy("samples/editor");
    // With the sanitizers, the C compiler would take minutes over the optimised program.
    sample.sanitized().code("build", "--debug", "-o", "editor").prints("");
    editor = sample.path("editor");
  }

  @BeforeEach
  void setUp(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  private Tmux edit(String file) {
    return new Tmux(ws, 70, 15, editor + " " + file);
  }

  private static void quitsQuietly(Tmux tmux) {
    assertThat(tmux.press("C-q").endsWith(0).screen().strip()).isEqualTo("above\nstatus 0");
  }

  @Test
  void typingIsHighlightedUndoneRedoneAndSaved() {
    try (Tmux tmux = edit("new.code")) {
      tmux.shows("new.code  1:1").press("assert größe", "Enter", "x = 12").shows("new.code *  2:7");
      assertThat(tmux.screen()).startsWith(" 1 assert größe\n 2 x = 12\n~\n");
      assertThat(tmux.colours()).contains("197;134;192massert", "181;206;168m12");
      tmux.press("C-z").shows(" 2 x =\n").press("C-z", "C-z", "C-z").shows(" 1 assert größe\n~");
      tmux.press("C-y", "BSpace", "Home", "DC").shows(" 1 ssert größe\n~");
      tmux.press("C-q").shows("unsaved changes").press("C-s").shows("new.code  1:1  Saved.");
      quitsQuietly(tmux);
    }
    assertThat(ws.read("new.code")).isEqualTo("ssert größe");
  }

  @Test
  void aLongFileScrollsAndKeepsItsLineEndings() {
    String rest = "line\r\n".repeat(200);
    ws.write("in/long.txt", "x".repeat(99) + "!\r\n" + rest);
    try (Tmux tmux = edit(ws.path("in/long.txt").toString())) {
      tmux.shows("long.txt  1:1").press("End").shows("xx!\n").shows("1:101");
      tmux.press("NPage", "NPage", "Home").shows("  27 line\n long.txt  27:1");
      tmux.send("\033[<0;8;1M").shows("14:3").press("-").shows("  14 li-ne");
      tmux.run("resize-window", "-x", "40", "-y", "4");
      Tmux.await(() -> tmux.screen().lines().toList().get(3), "long.txt *  14:4");
      quitsQuietly(tmux.press("C-s").shows("Saved."));
    }
    assertThat(ws.read("in/long.txt").replace("li-ne", "line")).endsWith("!\r\n" + rest);
    assertThat(ws.read("in/long.txt").lines().skip(13)).first().isEqualTo("li-ne");
  }

  @Test
  void theShellPaneRunsCommandsBesideTheText() {
    try (Tmux tmux = edit("notes")) {
      tmux.shows("notes  1:1").press("C-t").shows(" Shell\n$");
      tmux.press("printf '\\033[31m%s\\n' $(stty size)", "Enter").shows("\n5\n70\n$");
      assertThat(tmux.colours()).contains("205;49;49m5");
      tmux.press("C-t", "text").shows(" 1 text").press("C-s", "C-t", "cat notes -", "Enter");
      tmux.shows("cat notes -\ntext").press("C-c").shows("^C\n$").press("exit", "Enter");
      tmux.shows("~\n".repeat(13)).press("C-t").shows(" Shell\n$").press("C-t");
      quitsQuietly(tmux);
    }
  }

  @Test
  void aFileThatIsNotTextIsLeftAlone() {
    try (Tmux tmux =
        new Tmux(ws.write("photo", new byte[] {-1, 1, -3}), 99, 9, editor + " photo")) {
      assertThat(tmux.endsWith(1).screen()).contains("editor: ", "UTF-8");
    }
  }
}
