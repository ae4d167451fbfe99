package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** A real terminal: a tmux server of its own, whose one pane runs one command. */
final class Tmux implements AutoCloseable {
  /** Ends a test that is stuck. It is no measure of speed. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Workspace ws;

  /** Starts a shell command, after a line "above" and before a line "status N". */
  Tmux(Workspace workspace, int cols, int rows, String command) {
    ws = workspace.needs("tmux").with("SHELL", "/bin/sh").with("PS1", "$ ");
    ws.write("command.sh", "echo $$ >pid; exec " + command + "\n")
        .write(
            "pane.sh",
            """
            ulimit -c 0; stty -g >modes-before; echo above
            sh command.sh; status=$?
            stty -g >modes-after; echo "status $status"; exec cat >/dev/null
            """);
    run("new-session", "-d", "-x", "" + cols, "-y", "" + rows, "sh pane.sh");
  }

  String run(String... arguments) {
    return attempt(arguments).succeeds().out();
  }

  private Outcome attempt(String... arguments) {
    var command = new ArrayList<>(List.of("tmux", "-u", "-f", "/dev/null", "-S", "tmux.socket"));
    command.addAll(List.of(arguments));
    return ws.exec(command.toArray(String[]::new));
  }

  /** Presses keys by tmux's names for them; any other word is typed. */
  Tmux press(String... keys) {
    var command = new ArrayList<>(List.of("send-keys"));
    command.addAll(List.of(keys));
    run(command.toArray(String[]::new));
    return this;
  }

  /** Sends exactly these bytes, as a terminal would. */
  Tmux send(byte[] bytes) {
    return press(("-H " + HexFormat.ofDelimiter(" ").formatHex(bytes)).split(" "));
  }

  Tmux send(String text) {
    return send(text.getBytes(UTF_8));
  }

  void signal(String name) {
    ws.shell("kill -" + name + " \"$(cat pid)\"").succeeds();
  }

  /** The text of the screen, without the blanks at the end of each row. */
  String screen() {
    return run("capture-pane", "-p");
  }

  /** The same, with a control sequence wherever the look changes. */
  String colours() {
    return run("capture-pane", "-p", "-e");
  }

  String format(String format) {
    return run("display-message", "-p", format).strip();
  }

  Tmux shows(String text) {
    await(this::screen, text);
    return this;
  }

  /** Waits until a file that the command writes holds the text, and returns the whole file. */
  String writes(String file, String text) {
    return await(() -> Files.exists(ws.path(file)) ? ws.read(file) : "", text);
  }

  /** Waits for the command's end, and checks that it left the terminal as it found it. */
  Tmux endsWith(int status) {
    await(this::screen, "status ");
    assertThat(screen()).startsWith("above\n").contains("status " + status + "\n");
    assertThat(
            format("#{alternate_on}#{mouse_any_flag}#{mouse_sgr_flag} #{cursor_flag}#{wrap_flag}"))
        .isEqualTo("000 11");
    assertThat(ws.read("modes-after")).isEqualTo(ws.read("modes-before"));
    return this;
  }

  static String await(Supplier<String> source, String text) {
    Instant deadline = Instant.now().plus(PATIENCE);
    String seen = source.get();
    while (!seen.contains(text) && Instant.now().isBefore(deadline)) {
      LockSupport.parkNanos(10_000_000);
      seen = source.get();
    }
    assertThat(seen).contains(text);
    return seen;
  }

  @Override
  public void close() {
    attempt("kill-server");
  }
}
