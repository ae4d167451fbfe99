package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A loopback server that answers each target with bytes given in advance, so that it can also get
 * HTTP wrong. Each character is one byte.
 */
final class ScriptedServer implements AutoCloseable {
  /** Ends a reply after which the connection is closed. */
  static final String HANG_UP = "\uffff";

  static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

  private final ServerSocket listener = new ServerSocket(0, 1024, InetAddress.getLoopbackAddress());
  private final List<String> heads = Collections.synchronizedList(new ArrayList<>());
  private final Map<String, String> replies;

  /** A target that is not listed gets {@link #OK}. In a reply, "@" stands for the server's URL. */
  ScriptedServer(Map<String, String> replies) throws IOException {
    this.replies = replies;
    inBackground(
        () -> {
          while (true) {
            Socket socket = listener.accept();
            inBackground(() -> serve(socket));
          }
        });
  }

  String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  /** The head of each request so far. */
  List<String> heads() {
    return List.copyOf(heads);
  }

  private interface Work {
    void run() throws IOException;
  }

  private static void inBackground(Work work) {
    var thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // The client has left, or the test is over.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  private void serve(Socket socket) throws IOException {
    try (socket) {
      var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
      for (String first = in.readLine(); first != null; first = in.readLine()) {
        heads.add(first + "\n" + skipToNextRequest(in));
        String reply = replies.getOrDefault(first.split(" ", 3)[1], OK).replace("@", url());
        socket.getOutputStream().write(reply.replace(HANG_UP, "").getBytes(ISO_8859_1));
        if (reply.endsWith(HANG_UP)) {
          return;
        }
      }
    }
  }

  /** Returns the headers. */
  private static String skipToNextRequest(BufferedReader in) throws IOException {
    var headers = new StringBuilder();
    long length = 0;
    for (String line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
      headers.append(line).append('\n');
      if (line.toLowerCase(Locale.ROOT).startsWith("content-length: ")) {
        length = Long.parseLong(line.substring("content-length: ".length()));
      }
    }
    if (in.skip(length) < length) {
      throw new IOException("the body is cut short");
    }
    return headers.toString();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
