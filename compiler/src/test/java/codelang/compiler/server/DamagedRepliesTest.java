package codelang.compiler.server;

import static java.net.StandardProtocolFamily.UNIX;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Mutator;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The launcher's reader of frames, under the sanitizers and against a plain model. The test plays
 * the server. No mutant has a slash, so the only program that one can name is the test's own tool.
 */
@Timeout(3600)
final class DamagedRepliesTest {
  /** A line is a frame's kind and content. */
  private static final List<String> CONVERSATIONS =
      List.of(
          "h\n1out\n2err\n1\n1more\nx1",
          "dwork\nvA=1\nvB\nwtool\nwarg\ngpipe\nh\n1built\nx0",
          "dwork\nwtool\ngmerge\nwtool\ngdiscard\ndgone\nwtool\ngpipe\n2failed\nx70");

  private static Workspace launcher;

  private Workspace ws;
  private ServerSocketChannel listener;

  @BeforeAll
  static void compile(@TempDir Path directory) {
    launcher = new Workspace(directory);
    launcher
        .copy("compiler/src/main/c")
        .copy("compiler/src/test/c/launcher")
        .write("tools/tool", "#!/bin/sh\necho said; echo warned >&2\n")
        .shell(
            "chmod +x tools/tool && cc -g -fsanitize=address,undefined -fno-sanitize-recover=all"
                + " -DBUILD_VARIABLES= ask_server.c children.c client.c command.c frame.c jvm.c"
                + " manifest.c places.c system.c text.c -o ask")
        .prints("");
  }

  @BeforeEach
  void listen(@TempDir Path directory) throws IOException {
    ws = new Workspace(directory).with("PATH", launcher.path("tools").toString());
    ws.in("work");
    listener = ServerSocketChannel.open(UNIX).bind(UnixDomainSocketAddress.of(ws.path("socket")));
  }

  @AfterEach
  void stopListening() throws IOException {
    listener.close();
  }

  @Test
  void wholeFramesAreObeyedInAnyOrderAndWithAnyContent() {
    var mutator =
        new Mutator(
            "\0", "\377", "\n", "=", "-", "\ng", "\nw", "\nx", "99999999999", "y".repeat(20_000));
    assertThat(mutator.check(300, CONVERSATIONS, mutant -> agrees(encode(mutant))))
        .isBetween(0.1, 0.9);
  }

  @Test
  void damagedFramingEndsWithTheInput() throws IOException {
    var originals = new ArrayList<String>();
    for (String conversation : CONVERSATIONS) {
      originals.add(new String(encode(conversation), ISO_8859_1));
    }
    var mutator = new Mutator("\0", "\1", "\177", "\377", "g", "x", "\0\0\0\0", "\377\377\377\377");
    assertThat(mutator.check(300, originals, mutant -> agrees(mutant.getBytes(ISO_8859_1))))
        .isBetween(0.02, 0.9);
  }

  @Test
  void aServerThatFallsSilentWithinAFrameIsDismissed() throws IOException {
    CompletableFuture<Outcome> outcome = ask();
    try (SocketChannel client = accept()) {
      byte[] frame = encode("1never finished");
      client.write(ByteBuffer.wrap(frame, 0, frame.length - 1));
      outcome.join().prints("status -1\n");
    }
    assertThat(ws.path("socket")).doesNotExist();
  }

  /** Sends the bytes and hangs up. Returns whether they held a status. */
  private boolean agrees(byte[] sent) throws IOException {
    CompletableFuture<Outcome> outcome = ask();
    List<Frame> news;
    try (SocketChannel client = accept()) {
      try {
        client.write(ByteBuffer.wrap(sent));
        client.shutdownOutput();
      } catch (IOException leftAtAnEarlyStatus) {
        // Its outcome shows whether it was right to.
      }
      news = wholeFrames(client);
    }
    var model = new Model();
    wholeFrames(Channels.newChannel(new ByteArrayInputStream(sent))).forEach(model::obey);
    String out = model.out.toString(UTF_8) + "status " + model.status + "\n";
    assertThat(outcome.join()).isEqualTo(new Outcome(0, out, model.err.toString(UTF_8)));
    assertThat(news)
        .filteredOn(frame -> frame.kind() == Frame.STARTED)
        .map(frame -> new Start(frame.process(), frame.text().matches("\\d+")))
        .isEqualTo(model.starts);
    return model.status >= 0;
  }

  private CompletableFuture<Outcome> ask() {
    return CompletableFuture.supplyAsync(
        () -> ws.exec(launcher.path("ask").toString()), task -> new Thread(task).start());
  }

  /** Returns once the launcher has described its command. */
  private SocketChannel accept() throws IOException {
    SocketChannel client = listener.accept();
    Frame frame;
    do {
      frame = Frame.read(client);
    } while (frame.kind() != Frame.START);
    return client;
  }

  private static List<Frame> wholeFrames(ReadableByteChannel channel) {
    var frames = new ArrayList<Frame>();
    try {
      while (true) {
        frames.add(Frame.read(channel));
      }
    } catch (IOException ended) {
      return frames;
    }
  }

  /** A frame's process is the number of its line. */
  private static byte[] encode(String lines) throws IOException {
    var frames = new ArrayList<Frame>();
    for (String line : lines.lines().filter(line -> !line.isEmpty()).toList()) {
      frames.add(new Frame(line.charAt(0), frames.size(), line.substring(1).getBytes(ISO_8859_1)));
    }
    var bytes = new ByteArrayOutputStream();
    Frame.write(Channels.newChannel(bytes), frames);
    return bytes.toByteArray();
  }

  private record Start(int process, boolean succeeds) {}

  private final class Model {
    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();
    final List<Start> starts = new ArrayList<>();
    int status = -1;

    private final List<String> words = new ArrayList<>();
    private boolean hasDirectory;

    void obey(Frame frame) {
      if (status >= 0) {
        return;
      }
      String text = frame.text().split("\0", -1)[0];
      switch (frame.kind()) {
        case Frame.OUT -> out.writeBytes(frame.content());
        case Frame.ERR -> err.writeBytes(frame.content());
        case Frame.DIRECTORY ->
            hasDirectory = text.matches("\\w+") && Files.isDirectory(ws.path(text));
        case Frame.WORD -> words.add(text);
        case Frame.START -> {
          starts.add(new Start(frame.process(), hasDirectory && words.indexOf("tool") == 0));
          words.clear();
        }
        case Frame.EXIT -> status = frame.text().matches("\\d{1,3}") ? Integer.parseInt(text) : -1;
        default -> {}
      }
    }
  }
}
