package codelang.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * How long {@code code lsp} takes to answer on 5,000 lines. Each request follows an edit, so that
 * none is answered from the work of the last.
 */
final class LanguageServer implements Suite {
  private static final int LINES = 5_000;
  private static final int KEYSTROKES = 30;
  private static final String DIAGNOSTICS = "diagnostics";

  /** In the middle of the file, on the {@code total} of a {@code total +=}. */
  private static final String POSITION = "{\"line\":2508,\"character\":10}";

  private static final List<String> REQUESTS =
      List.of(
          DIAGNOSTICS,
          "completion",
          "hover",
          "definition",
          "references",
          "rename",
          "documentSymbol",
          "semanticTokens/full",
          "formatting");

  private int number;
  private boolean hasDiagnostics;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    List<String> requests = REQUESTS.stream().filter(bench::selects).toList();
    if (requests.isEmpty()) {
      return;
    }
    Path file = SourceTools.program(bench, LINES).resolve("main.code");
    String text = Files.readString(file).replace("\"", "\\\"").replace("\n", "\\n");
    String document = "\"textDocument\":{\"uri\":\"" + file.toUri() + "\"";
    var table = new Table("after a keystroke", "median, ms", "slowest, ms", "processor, ms");
    Process server =
        new ProcessBuilder(bench.options().code().toString(), "lsp")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      ask(server, "initialize", "\"capabilities\":{}");
      tell(server, "didOpen", document + ",\"version\":0,\"text\":\"" + text + "\"}");
      await(server, "publishDiagnostics");
      for (String request : requests) {
        double[] times = new double[KEYSTROKES];
        long processor = processorMilliseconds(server);
        for (int i = 0; i < KEYSTROKES; i++) {
          times[i] = keystroke(server, document, request);
        }
        Arrays.sort(times);
        double mean = (processorMilliseconds(server) - processor) / (double) KEYSTROKES;
        table.row(request, times[KEYSTROKES / 2], times[KEYSTROKES - 1], mean);
      }
    } finally {
      server.getOutputStream().close();
      server.waitFor();
    }
    table.print(bench.out());
  }

  /** Types a letter into the first comment, and returns the milliseconds until the answer. */
  private double keystroke(Process server, String document, String request) throws IOException {
    long start = System.nanoTime();
    String place = "{\"line\":0,\"character\":2}";
    String edit = "{\"range\":{\"start\":" + place + ",\"end\":" + place + "},\"text\":\"x\"}";
    tell(
        server,
        "didChange",
        document + ",\"version\":" + ++number + "},\"contentChanges\":[" + edit + "]");
    if (!request.equals(DIAGNOSTICS)) {
      String params = document + "},\"newName\":\"sum\",\"position\":" + POSITION;
      ask(server, "textDocument/" + request, params);
    }
    long answered = System.nanoTime();
    if (!hasDiagnostics) {
      await(server, "publishDiagnostics");
    }
    return ((request.equals(DIAGNOSTICS) ? System.nanoTime() : answered) - start) / 1e6;
  }

  private static long processorMilliseconds(Process server) {
    return server.info().totalCpuDuration().orElseThrow().toMillis();
  }

  private void ask(Process server, String method, String params) throws IOException {
    String id = "\"id\":" + ++number + ",";
    send(server, id + "\"method\":\"" + method + "\",\"params\":{" + params + "}");
    String answer = await(server, id);
    if (!answer.contains("\"result\":") || answer.contains("\"result\":null")) {
      throw new IOException(method + " was answered with " + answer);
    }
  }

  private void tell(Process server, String method, String params) throws IOException {
    hasDiagnostics = false;
    send(server, "\"method\":\"textDocument/" + method + "\",\"params\":{" + params + "}");
  }

  private static void send(Process server, String members) throws IOException {
    String json = "{\"jsonrpc\":\"2.0\"," + members + "}";
    String message = "Content-Length: " + json.getBytes(UTF_8).length + "\r\n\r\n" + json;
    server.getOutputStream().write(message.getBytes(UTF_8));
    server.getOutputStream().flush();
  }

  private String await(Process server, String sought) throws IOException {
    while (true) {
      var header = new StringBuilder();
      while (header.indexOf("\r\n\r\n") < 0) {
        int next = server.getInputStream().read();
        if (next < 0) {
          throw new EOFException("the server ended");
        }
        header.append((char) next);
      }
      int length = Integer.parseInt(header.toString().replaceAll("\\D", ""));
      String message = new String(server.getInputStream().readNBytes(length), UTF_8);
      hasDiagnostics |= message.contains("publishDiagnostics");
      if (message.contains(sought)) {
        return message;
      }
    }
  }
}
