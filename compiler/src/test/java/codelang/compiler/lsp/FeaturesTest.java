package codelang.compiler.lsp;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Case;
import codelang.harness.Workspace;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each case's name starts with a request, which is made at the {@code ‸} in its text. That file is
 * open, and empty on disk; the others are only on disk.
 */
@Timeout(300)
class FeaturesTest {
  private static final String CURSOR = "‸";

  private final Map<String, String> texts = new TreeMap<>();
  private Client client;
  private String file;
  private Map<String, Object> params;

  static List<Case> cases() throws IOException {
    return Case.read(FeaturesTest.class, "features.txt");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void answers(Case example, @TempDir Path directory) throws IOException {
    Workspace workspace = example.writeTo(new Workspace(directory));
    try (Client started = new Client(workspace.path("")).initialize()) {
      client = started;
      example
          .files()
          .forEach(
              (name, text) -> {
                texts.put(name, text.replace(CURSOR, ""));
                if (text.contains(CURSOR)) {
                  file = name;
                  params = client.at(name, text, text.indexOf(CURSOR));
                }
              });
      workspace.write(file, "");
      client.open(file, texts.get(file));
      String[] request = example.name().substring(0, example.name().indexOf(':')).split(" ", 2);
      assertThat(ask(request).strip()).isEqualTo(example.expected().strip());
      assertThat(client.log()).isEmpty();
    }
  }

  private String ask(String[] request) throws IOException {
    return switch (request[0]) {
      case "diagnostics" -> diagnostics();
      case "fix" -> fix();
      case "completion" -> completion(request.length > 1 ? request[1] : "");
      case "hover" -> hover();
      case "definition", "references" ->
          each(result(request[0]))
              .map(place -> place(client.file(text(place, "uri")), place.get("range")))
              .collect(joining("\n"));
      case "rename" -> rename(request[1]);
      case "documentSymbol" ->
          each(result(request[0]))
              .map(s -> place(file, s.get("selectionRange")) + " in " + place(file, s.get("range")))
              .collect(joining("\n"));
      case "semanticTokens" -> semanticTokens();
      default -> Client.edited(texts.get(file), result(request[0]));
    };
  }

  private JsonElement result(String method) throws IOException {
    return client.result("textDocument/" + method, params);
  }

  private String diagnostics() {
    var out = new StringBuilder();
    client.diagnostics.forEach(
        (name, found) ->
            each(found)
                .map(
                    d ->
                        place(name, d.get("range"))
                            + " "
                            + text(d, "code")
                            + ": "
                            + text(d, "message"))
                .forEach(line -> out.append(line).append('\n')));
    return out.toString();
  }

  private String fix() throws IOException {
    params.put("range", Map.of("start", params.get("position"), "end", params.get("position")));
    JsonObject action = each(result("codeAction")).findFirst().orElseThrow();
    return text(action, "title") + "\n" + applied(action.get("edit"));
  }

  /** An editor shows only the items that match what is typed; the case's name says what that is. */
  private String completion(String prefix) throws IOException {
    return each(result("completion"))
        .map(item -> text(item, "label"))
        .filter(label -> label.startsWith(prefix))
        .collect(joining(" "));
  }

  private String hover() throws IOException {
    return text(result("hover").getAsJsonObject().getAsJsonObject("contents"), "value");
  }

  private String rename(String name) throws IOException {
    params.put("newName", name);
    JsonObject response = client.request("textDocument/rename", params);
    return response.has("error")
        ? text(response.getAsJsonObject("error"), "message")
        : applied(response.get("result"));
  }

  private String applied(JsonElement edit) {
    var out = new StringBuilder();
    new TreeMap<>(edit.getAsJsonObject().getAsJsonObject("changes").asMap())
        .forEach(
            (uri, edits) -> {
              String name = client.file(uri);
              out.append("# ")
                  .append(name)
                  .append('\n')
                  .append(Client.edited(texts.get(name), edits));
            });
    return out.toString();
  }

  private String semanticTokens() throws IOException {
    JsonArray data = result("semanticTokens/full").getAsJsonObject().getAsJsonArray("data");
    List<String> lines = texts.get(file).lines().toList();
    var out = new StringBuilder();
    for (int i = 0, line = 0, column = 0; i < data.size(); i += 5) {
      line += data.get(i).getAsInt();
      column = data.get(i + 1).getAsInt() + (data.get(i).getAsInt() == 0 ? column : 0);
      out.append(data.get(i).getAsInt() == 0 ? " " : "\n");
      out.append(lines.get(line), column, column + data.get(i + 2).getAsInt()).append(':');
      out.append(Highlighting.legend().getTokenTypes().get(data.get(i + 3).getAsInt()));
    }
    return out.toString();
  }

  /** The file and line where a range starts, and the text that it covers. */
  private String place(String name, JsonElement range) {
    String text = texts.get(name);
    int start = Client.offset(text, range, "start");
    String covered = text.substring(start, Client.offset(text, range, "end"));
    int line = Client.position(text, start).get("line") + 1;
    return name + ":" + line + " '" + covered.replace('\n', '¶') + "'";
  }

  private static Stream<JsonObject> each(JsonElement array) {
    return array.getAsJsonArray().asList().stream().map(JsonElement::getAsJsonObject);
  }

  private static String text(JsonObject object, String key) {
    return object.get(key).getAsString();
  }
}
