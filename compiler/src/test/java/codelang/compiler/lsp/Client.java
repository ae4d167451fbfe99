package codelang.compiler.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.loader.LinkMode;
import codelang.loader.SearchSettings;
import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;

/** An editor's end of a conversation with a server in this JVM. It shares no code with that. */
final class Client implements AutoCloseable {
  /** The latest diagnostics of each file. */
  final Map<String, JsonArray> diagnostics = new TreeMap<>();

  private final Path root;
  private final OutputStream requests;
  private final InputStream replies;
  private final StringWriter log = new StringWriter();
  private final FutureTask<Integer> server;
  private final Map<String, Integer> checkedVersions = new HashMap<>();
  private int lastNumber;

  Client(Path root) throws IOException {
    this.root = root;
    Pipe to = Pipe.open();
    Pipe from = Pipe.open();
    requests = Channels.newOutputStream(to.sink());
    replies = new BufferedInputStream(Channels.newInputStream(from.source()));
    server =
        new FutureTask<>(
            () -> {
              try (var in = Channels.newInputStream(to.source());
                  var out = new PrintWriter(Channels.newOutputStream(from.sink()), false, UTF_8)) {
                var settings = new SearchSettings(Map.of(), LinkMode.STATIC, root);
                return Server.serve(in, out, new PrintWriter(log), settings, "test");
              }
            });
    new Thread(server).start();
  }

  Client initialize() throws IOException {
    result("initialize", Map.of("rootUri", root.toUri().toString(), "capabilities", Map.of()));
    return this;
  }

  String uri(String file) {
    return root.resolve(file).toUri().toString();
  }

  String file(String uri) {
    return uri.substring(root.toUri().toString().length());
  }

  /** Opens a file, and waits for its diagnostics. */
  void open(String file, String text) throws IOException {
    int version = ++lastNumber;
    notify(
        "textDocument/didOpen",
        Map.of("textDocument", Map.of("uri", uri(file), "version", version, "text", text)));
    awaitDiagnostics(file, version);
  }

  /** Changes a file, and waits for its diagnostics. */
  void change(String file, Map<String, ?> change) throws IOException {
    int version = ++lastNumber;
    notify(
        "textDocument/didChange",
        Map.of(
            "textDocument", Map.of("uri", uri(file), "version", version),
            "contentChanges", List.of(change)));
    awaitDiagnostics(file, version);
  }

  /** The other files' diagnostics are sent in the same turn, so any answer comes after them. */
  private void awaitDiagnostics(String file, int version) throws IOException {
    while (checkedVersions.getOrDefault(file, 0) != version) {
      receive();
    }
    result("textDocument/documentSymbol", about(file));
  }

  Map<String, Object> about(String file) {
    return new HashMap<>(Map.of("textDocument", Map.of("uri", uri(file))));
  }

  Map<String, Object> at(String file, String text, int offset) {
    Map<String, Object> params = about(file);
    params.put("position", position(text, offset));
    return params;
  }

  static Map<String, Integer> position(String text, int offset) {
    String before = text.substring(0, offset);
    int line = (int) before.chars().filter(c -> c == '\n').count();
    return Map.of("line", line, "character", offset - before.lastIndexOf('\n') - 1);
  }

  static int offset(String text, JsonElement range, String end) {
    JsonObject position = range.getAsJsonObject().getAsJsonObject(end);
    int start = 0;
    for (int line = position.get("line").getAsInt(); line > 0; line--) {
      start = text.indexOf('\n', start) + 1;
    }
    return start + position.get("character").getAsInt();
  }

  static String edited(String text, JsonElement edits) {
    var lastFirst = new ArrayList<JsonObject>();
    edits.getAsJsonArray().forEach(edit -> lastFirst.add(edit.getAsJsonObject()));
    lastFirst.sort(Comparator.comparingInt(edit -> -offset(text, edit.get("range"), "start")));
    var result = new StringBuilder(text);
    for (JsonObject edit : lastFirst) {
      JsonElement range = edit.get("range");
      result.replace(
          offset(text, range, "start"),
          offset(text, range, "end"),
          edit.get("newText").getAsString());
    }
    return result.toString();
  }

  void notify(String method, Object params) throws IOException {
    send(new Gson().toJson(Map.of("jsonrpc", "2.0", "method", method, "params", params)));
  }

  JsonObject request(String method, Object params) throws IOException {
    int id = ++lastNumber;
    send(new Gson().toJson(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params)));
    while (true) {
      JsonObject message = receive();
      if (message.has("id") && message.get("id").toString().equals("" + id)) {
        return message;
      }
    }
  }

  JsonElement result(String method, Object params) throws IOException {
    JsonObject response = request(method, params);
    assertThat(response.get("error")).as("%s logged:%n%s", method, log).isNull();
    return response.get("result");
  }

  void send(String json) throws IOException {
    byte[] content = json.getBytes(UTF_8);
    requests.write(("Content-Length: " + content.length + "\r\n\r\n").getBytes(UTF_8));
    requests.write(content);
  }

  private JsonObject receive() throws IOException {
    var header = new StringBuilder();
    while (header.indexOf("\r\n\r\n") < 0) {
      int next = replies.read();
      if (next < 0) {
        throw new EOFException("the server ended, having logged:\n" + log);
      }
      header.append((char) next);
    }
    byte[] content = replies.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", "")));
    JsonObject message = JsonParser.parseString(new String(content, UTF_8)).getAsJsonObject();
    if (message.has("method")) {
      JsonObject report = message.getAsJsonObject("params");
      String file = file(report.get("uri").getAsString());
      diagnostics.put(file, report.getAsJsonArray("diagnostics"));
      checkedVersions.put(file, report.has("version") ? report.get("version").getAsInt() : 0);
    }
    return message;
  }

  String log() {
    return log.toString();
  }

  int status() throws Exception {
    return server.get();
  }

  @Override
  public void close() throws IOException {
    requests.close();
    replies.close();
  }
}
