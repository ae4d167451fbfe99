package codelang.compiler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandlersCommandTest {
  @TempDir Path directory;

  @Test
  void listsHandlersInProgramOrder() {
    var workspace =
        new Workspace(directory)
            .write(
                "main.code",
                """
                Add { a ∈ Number ∪ Null, b as second } =>
                    if a = null, return Sum { value = second }
                    return Sum { value = a + second }
                link "other"
                Echo { p } =>
                    if p = null, return Nothing
                    return p
                """)
            .write("other.code", "Quiet => n = 1\n");

    assertSameJson(
        report(workspace).get("handlers"),
        """
        [{"name": "Add",
          "fields": [{"wire_name": "a", "binding_name": "a", "type": "Number ∪ Null"},
                     {"wire_name": "b", "binding_name": "second", "type": null}],
          "result_class": "Sum"},
         {"name": "Quiet", "fields": [], "result_class": null},
         {"name": "Echo",
          "fields": [{"wire_name": "p", "binding_name": "p", "type": null}],
          "result_class": null}]
        """);
  }

  @Test
  void listsSourcesAndThenNativeLinksWithoutOpeningThem() {
    var workspace =
        new Workspace(directory)
            .write("main.code", "link \"geo.so\" as geo\nlink \"lib/a\"\nlink \"math\" as m\n")
            .write("lib/a.code", "Ping => return Pong\n")
            .write("geo.so", "not a library")
            .write(
                ".code/lock.json",
                """
                {"modules": {"geo": {"name": "geo", "version": "1", "source": "x", "asset": "geo.so",
                  "sha256": "0", "handlers": ["Near"], "capabilities": {"effects": ["network"]}}}}
                """);

    assertSameJson(
        report(workspace).get("modules"),
        """
        [{"name": "main.code", "kind": "source", "handlers": [], "capabilities":
          {"effects": null, "configuration": null, "timeouts": null, "handler_contracts": []}},
         {"name": "lib/a.code", "kind": "source", "handlers": ["Ping"], "capabilities":
          {"effects": null, "configuration": null, "timeouts": null,
           "handler_contracts": [{"name": "Ping", "fields": [], "result_class": "Pong"}]}},
         {"name": "geo", "kind": "native", "handlers": ["Near"], "capabilities":
          {"effects": ["network"], "configuration": null, "timeouts": null,
           "handler_contracts": null}},
         {"name": "m", "kind": "native", "handlers": [], "capabilities":
          {"effects": null, "configuration": null, "timeouts": null, "handler_contracts": null}}]
        """);
  }

  @Test
  void listsEveryTargetOfALoneFileAndChecksNoName() {
    var workspace =
        new Workspace(directory)
            .write(
                "main.code",
                """
                link "math" as math
                Ring { door ∈ Door, line } =>
                    emit Chime { door = door, tone = tone } to bell get rung
                    loop ring over rung, if ring, emit Abs to math
                    emit Call to line
                    emit Chime to bell
                    emit Rang to base
                    return Rung
                emit Ring to this
                emit Length to core
                """);
    JsonObject report = report(workspace);
    assertThat(report.keySet()).last().isEqualTo("emits");
    assertSameJson(report.get("emits"), "[\"bell\", \"line\", \"math\"]");
    assertThat(report.get("handlers").toString()).contains("\"result_class\":\"Rung\"");
  }

  @Test
  void syntaxAndLinksStillFailIt() {
    var workspace = new Workspace(directory);
    assertThat(
            workspace
                .write("main.code", "a = b\nc = (\n")
                .code("handlers")
                .failsWith("main.code:")
                .err())
        .containsOnlyOnce("error");
    workspace.write("main.code", "link \"absent\"\n").code("handlers").failsWith("'absent'");
  }

  private static JsonObject report(Workspace workspace) {
    String text = workspace.code("handlers").succeeds().out();
    assertThat(text).startsWith("{\n  \"schema_version\": 1,\n  \"handlers\": [\n");
    return JsonParser.parseString(text).getAsJsonObject();
  }

  /** Compares as text, since the order of keys matters. */
  private static void assertSameJson(JsonElement actual, String expected) {
    assertThat(actual.toString()).isEqualTo(JsonParser.parseString(expected).toString());
  }
}
