package codelang.compiler.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Samples;
import codelang.harness.Workspace;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The conversation: its order, the text that it keeps in step, and that nothing ends it early. */
@Timeout(300)
class ServerTest {
  private static final List<String> REQUESTS =
      List.of(
          "completion",
          "hover",
          "definition",
          "references",
          "documentHighlight",
          "prepareRename",
          "rename",
          "documentSymbol",
          "semanticTokens/full",
          "codeAction",
          "formatting",
          "onTypeFormatting");
  private static final int REQUEST_FAILED = -32803;

  private Workspace workspace;
  private Client client;

  @BeforeEach
  void start(@TempDir Path directory) throws IOException {
    workspace = new Workspace(directory);
    client = new Client(workspace.path(""));
  }

  @AfterEach
  void stop() throws IOException {
    client.close();
  }

  @Test
  void refusesWhatIsOutOfTurnOrMalformedAndGoesOn() throws Exception {
    Map<String, Object> place = client.at("gone.code", "", 0);
    assertThat(errorCode(client.request("textDocument/hover", place))).isEqualTo(-32002);
    client.initialize();
    assertThat(errorCode(client.request("initialize", Map.of()))).isEqualTo(-32600);
    assertThat(errorCode(client.request("textDocument/unheardOf", place))).isEqualTo(-32601);
    assertThat(client.request("textDocument/hover", Map.of()).has("error")).isTrue();
    client.send("{ not json");
    client.notify("textDocument/didClose", client.about("gone.code"));
    client.notify("textDocument/didChange", client.about("gone.code"));
    client.notify("$/cancelRequest", Map.of("id", 999));
    assertThat(client.result("textDocument/hover", place).isJsonNull()).isTrue();

    client.send("{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"shutdown\"}");
    assertThat(errorCode(client.request("textDocument/hover", place))).isEqualTo(-32600);
    client.send("{\"jsonrpc\":\"2.0\",\"method\":\"exit\"}");
    assertThat(client.status()).isZero();
  }

  @Test
  void endsWithItsInput() throws Exception {
    client.initialize().close();
    assertThat(client.status()).isEqualTo(1);
  }

  @Test
  void followsEditsOfTextWithAMarkAndWindowsLineEnds() throws IOException {
    client.initialize().open("new.code", "\uFEFFa = \"😀\" + b\r\nc = d\r\n");
    assertThat(starts("new.code")).containsExactly("0:12", "1:4");
    client.change("new.code", edit(0, 12, 0, 999, "1"));
    client.change("new.code", edit(1, 0, 1, 0, "d = 2\r\ne = f\r\n"));
    assertThat(starts("new.code")).containsExactly("2:4");
  }

  @Test
  void followsEditsOfTextWhoseLinesEndInCr() throws IOException {
    client.initialize().open("old.code", "a = 1\rb = c\rd = e\r");
    client.change("old.code", edit(1, 4, 1, 999, "a"));
    assertThat(starts("old.code")).containsExactly("2:4");
  }

  @Test
  void countsALoneCrAsALineEndAmongLineFeeds() throws IOException {
    client.initialize().open("mixed.code", "a = \"x\ry\"\nb = c\nd = e\n");
    assertThat(starts("mixed.code")).containsExactly("2:4", "3:4");
    client.change("mixed.code", edit(2, 4, 2, 999, "a"));
    assertThat(starts("mixed.code")).containsExactly("3:4");

    var params = new HashMap<String, Object>(client.about("mixed.code"));
    params.put("position", Map.of("line", 2, "character", 0));
    assertThat(client.request("textDocument/hover", params).toString()).contains("b ∈ String");
  }

  @Test
  void anEditOrAChangeOnDiskReachesTheOtherFiles() throws IOException {
    workspace.write("lib.code", "Ping => return Pong\n");
    client.initialize().open("main.code", "link \"lib\"\nemit Ping to this\n");
    assertThat(starts("main.code")).isEmpty();

    client.open("lib.code", "Other => return Pong\n");
    assertThat(starts("main.code")).containsExactly("1:5");

    client.notify("textDocument/didClose", client.about("lib.code"));
    workspace.write("lib.code", "Ping => return pong\n");
    client.change("main.code", edit(2, 0, 2, 0, "\n"));
    assertThat(starts("main.code")).isEmpty();
    assertThat(starts("lib.code")).containsExactly("0:15");

    client.change("main.code", Map.of("text", ""));
    assertThat(starts("lib.code")).isEmpty();
  }

  @Test
  void findsSymbolsInFilesThatAreNotOpen() throws IOException {
    workspace.write("a b/é.code", "PriceOrder => return Done\nOther => return Done\n");
    assertThat(client.initialize().result("workspace/symbol", Map.of("query", "prord")).toString())
        .contains("PriceOrder", "a%20b/%C3%A9.code")
        .doesNotContain("Other");
  }

  /** Real programs with a piece cut out, as they are while they are typed. */
  @Test
  void answersEveryRequestAnywhereInBrokenText() throws IOException {
    var random = new Random(18);
    List<Path> programs = Samples.conformance();
    client.initialize().open("main.code", "");
    for (int round = 0; round < Integer.getInteger("rounds", 150); round++) {
      byte[] bytes = Files.readAllBytes(programs.get(random.nextInt(programs.size())));
      String whole = new String(bytes, UTF_8);
      int cut = random.nextInt(whole.length() + 1);
      int resumed = Math.min(whole.length(), cut + random.nextInt(2) * random.nextInt(30));
      String text = whole.substring(0, cut) + whole.substring(resumed);
      client.change("main.code", Map.of("text", text));
      Map<String, Object> params = client.at("main.code", text, cut);
      params.put("range", Map.of("start", params.get("position"), "end", params.get("position")));
      params.put("newName", random.nextBoolean() ? "fresh" : "Fresh");
      for (String request : REQUESTS) {
        JsonObject response = client.request("textDocument/" + request, params);
        assertThat(client.log()).as("%s at %d of:%n%s", request, cut, text).isEmpty();
        assertThat(response.has("result") || errorCode(response) == REQUEST_FAILED).isTrue();
      }
    }
  }

  private static int errorCode(JsonObject response) {
    return response.getAsJsonObject("error").get("code").getAsInt();
  }

  private static Map<String, ?> edit(int line, int unit, int endLine, int endUnit, String text) {
    var start = Map.of("line", line, "character", unit);
    var end = Map.of("line", endLine, "character", endUnit);
    return Map.of("range", Map.of("start", start, "end", end), "text", text);
  }

  private List<String> starts(String file) {
    return client.diagnostics.get(file).asList().stream()
        .map(found -> found.getAsJsonObject().getAsJsonObject("range").getAsJsonObject("start"))
        .map(start -> start.get("line") + ":" + start.get("character"))
        .toList();
  }
}
