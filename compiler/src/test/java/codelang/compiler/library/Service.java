package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A running {@code ./program} whose first line of output ends in the loopback port it serves. */
final class Service implements AutoCloseable {
  /** Ends a test that hangs. It is no measure of speed. */
  private static final int PATIENCE_SECONDS = 120;

  private final Workspace workspace;
  private final Process process;
  private final BufferedReader output;
  private final int port;

  record Response(int status, Map<String, String> headers, String body) {}

  Service(Workspace workspace) throws IOException {
    this.workspace = workspace;
    process = workspace.start("sh", "-c", "exec ./program 2>errors.log");
    output = process.inputReader(UTF_8);
    String greeting = output.readLine();
    assertThat(greeting).as(() -> workspace.read("errors.log")).isNotNull();
    port = Integer.parseInt(greeting.replaceAll(".*\\D", ""));
  }

  String url(String target) {
    return "http://127.0.0.1:" + port + target;
  }

  Connection connect() throws IOException {
    return new Connection(new Socket(InetAddress.getLoopbackAddress(), port));
  }

  /** Sends one request on a connection of its own. */
  Response ask(String method, String target, String body) throws IOException {
    try (Connection connection = connect()) {
      return connection.request(method, target, body).response();
    }
  }

  /** Waits for the program to print this line, and skips any before it. */
  void awaitLine(String wanted) throws IOException {
    for (String line = ""; !wanted.equals(line); line = output.readLine()) {
      assertThat(line).as("output before '%s'", wanted).isNotNull();
    }
  }

  /** Gives the program an empty line of input. */
  void pressEnter() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  void signal(String name) {
    workspace.shell("kill -" + name + " " + process.pid()).succeeds();
  }

  /** Waits for the program to end, and returns the output that is still unread. */
  Outcome outcome() throws InterruptedException {
    assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)).as("it ended").isTrue();
    String out = output.lines().map(line -> line + "\n").collect(Collectors.joining());
    return new Outcome(process.exitValue(), out, workspace.read("errors.log"));
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }

  /** Speaks HTTP byte by byte, so that a test can also get it wrong. */
  static final class Connection implements AutoCloseable {
    private final Socket socket;
    private final InputStream in;

    private Connection(Socket socket) throws IOException {
      this.socket = socket;
      socket.setSoTimeout(PATIENCE_SECONDS * 1000);
      socket.setTcpNoDelay(true);
      in = new BufferedInputStream(socket.getInputStream());
    }

    /** Each character is one byte. */
    Connection send(String bytes) throws IOException {
      socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
      return this;
    }

    Connection request(String method, String target, String body) throws IOException {
      String bytes = new String(body.getBytes(UTF_8), ISO_8859_1);
      return send(
          method
              + " "
              + target
              + " HTTP/1.1\r\nHost: h\r\nContent-Length: "
              + bytes.length()
              + "\r\n\r\n"
              + bytes);
    }

    /** Says that nothing more will be sent, as a client such as netcat does. */
    Connection halfClose() throws IOException {
      socket.shutdownOutput();
      return this;
    }

    boolean hasInput() throws IOException {
      return in.available() > 0;
    }

    /** The next response, whose status is 0 if the server closed the connection instead. */
    Response response() throws IOException {
      String first = line();
      var headers = new HashMap<String, String>();
      for (String line = line(); !line.isEmpty(); line = line()) {
        String[] parts = line.split(": ", 2);
        headers.merge(parts[0].toLowerCase(Locale.ROOT), parts[1], (a, b) -> a + "|" + b);
      }
      byte[] body = in.readNBytes(Integer.parseInt(headers.getOrDefault("content-length", "0")));
      int status = first.isEmpty() ? 0 : Integer.parseInt(first.split(" ", 3)[1]);
      return new Response(status, headers, new String(body, UTF_8));
    }

    private String line() throws IOException {
      var line = new StringBuilder();
      for (int c = in.read(); c >= 0 && c != '\n'; c = in.read()) {
        line.append((char) c);
      }
      return line.toString().strip();
    }

    @Override
    public void close() throws IOException {
      socket.close();
    }
  }
}
