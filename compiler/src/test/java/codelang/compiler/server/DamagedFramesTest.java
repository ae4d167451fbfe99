package codelang.compiler.server;

import static codelang.compiler.cli.Running.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Mutator;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server of the test's own outlives any conversation, and keeps nothing of it. */
@Timeout(3600)
final class DamagedFramesTest {
  private final Mutator mutator =
      new Mutator("\0", "\1", "\177", "\377", "\n", "=", "-", "g", "s", "w", "x", "\0\0\0\0");

  private Workspace ws;
  private String status;

  @BeforeEach
  void start(@TempDir Path directory) {
    ws = new Workspace(directory);
    ws =
        ws.with("CODE_SERVER", "")
            .with("XDG_RUNTIME_DIR", ws.in("run").path("").toString())
            .write("main.code", Programs.saying("hello"));
    ws.launch("check").succeeds();
    status = ws.launch("server", "status").succeeds().out();
    assertThat(status).contains(ws.path("run").toString()).hasLineCount(1);
  }

  @AfterEach
  void stillServes() {
    try {
      ws.launch("check").succeeds();
      ws.launch("server", "status").prints(status);
    } finally {
      ws.launch("server", "stop").prints("");
    }
  }

  /** A line is a frame's kind and content. {@code check} writes no file and starts no tool. */
  @Test
  void aDamagedCommandEndsInAStatusOrAHangUp() {
    String command = "sterminal.out=false\nd@\nvNO_COLOR=1\nwcheck\nw--json\nwmain.code";
    double done =
        mutator.check(
            200,
            List.of(command),
            mutant -> {
              try (SocketChannel server = connect()) {
                return converse(server, frames(mutant + "\ng"));
              }
            });
    assertThat(done).isBetween(0.1, 0.95);
  }

  private static boolean converse(SocketChannel server, List<Frame> frames) {
    var said = new StringBuilder();
    try {
      Frame.write(server, frames);
      for (Frame frame = Frame.read(server);
          frame.kind() != Frame.EXIT;
          frame = Frame.read(server)) {
        said.append(frame.text());
      }
    } catch (IOException hungUp) {
      return false;
    }
    assertThat(said).doesNotContain("internal error");
    return true;
  }

  @Test
  void damagedFramingEndsWithTheInput() throws IOException {
    var bytes = new ByteArrayOutputStream();
    Frame.write(Channels.newChannel(bytes), frames("vNO_COLOR=1\nwcheck\nw--help\ng\nx0"));
    mutator.check(
        200,
        List.of(bytes.toString(ISO_8859_1)),
        mutant -> {
          try (SocketChannel server = connect()) {
            try {
              server.write(ByteBuffer.wrap(mutant.getBytes(ISO_8859_1)));
              Channels.newInputStream(server.shutdownOutput()).readAllBytes();
              return true;
            } catch (IOException hungUpEarly) {
              return false;
            }
          }
        });
  }

  /** No mutants here: the server would take digits for a process that it may end. */
  @Test
  void unreadableNewsOfAToolCancelsTheBuild() throws IOException {
    Path scratch = ws.in("tmp").path("");
    String build = "d@\nvPATH=%s\nvTMPDIR=%s\nwbuild\ng".formatted(System.getenv("PATH"), scratch);
    for (char kind : List.of(Frame.STARTED, Frame.EXIT)) {
      try (SocketChannel server = connect()) {
        Frame.write(server, frames(build));
        Frame request = Frame.read(server);
        while (request.kind() != Frame.START) {
          request = Frame.read(server);
        }
        assertThat(scratch).isNotEmptyDirectory();
        Frame.write(server, List.of(new Frame(kind, request.process(), "")));
        await("the build's files to go", () -> scratch.toFile().list().length == 0);
      }
    }
  }

  private SocketChannel connect() throws IOException {
    String socket = status.substring(status.indexOf("socket ") + "socket ".length()).strip();
    return SocketChannel.open(UnixDomainSocketAddress.of(socket));
  }

  /** {@code @} stands for the test's directory. */
  private List<Frame> frames(String lines) {
    var frames = new ArrayList<Frame>();
    for (String line : lines.lines().filter(line -> !line.isEmpty()).toList()) {
      frames.add(new Frame(line.charAt(0), 0, line.substring(1).replace("@", "" + ws.path(""))));
    }
    return frames;
  }
}
