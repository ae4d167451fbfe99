package codelang.compiler.check;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Case;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code code check} finds in small programs, and what it lets pass. */
public class FindingsTest {
  static List<Case> cases() throws IOException {
    return Case.read(FindingsTest.class, "findings.txt");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void findsExactly(Case example, @TempDir Path directory) {
    Outcome outcome = example.writeTo(new Workspace(directory)).code("check");
    assertThat(summary(outcome.out())).isEqualTo(example.expected());
    assertThat(outcome.status()).isEqualTo(example.expected().contains(" error ") ? 1 : 0);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void formattingHidesNoWarning(Case example, @TempDir Path directory) {
    Workspace workspace = example.writeTo(new Workspace(directory));
    workspace.code("format", ".");
    assertThat(warnings(summary(workspace.code("check").out())))
        .isEqualTo(warnings(example.expected()));
  }

  /** Without their places, which formatting may move. */
  private static List<String> warnings(String summary) {
    return summary
        .lines()
        .filter(line -> line.contains(" warning "))
        .map(line -> line.substring(line.indexOf(' ')))
        .toList();
  }

  /** One line for each finding, with the details that it has. */
  public static String summary(String report) {
    var text = new StringBuilder();
    JsonObject json = JsonParser.parseString(report).getAsJsonObject();
    for (JsonElement element : json.getAsJsonArray("diagnostics")) {
      JsonObject finding = element.getAsJsonObject();
      assertThat(finding.get("location").isJsonObject()).as(report).isTrue();
      JsonObject location = finding.remove("location").getAsJsonObject();
      text.append(location.get("file").getAsString()).append(':').append(location.get("line"));
      for (String key : List.of("severity", "code", "message")) {
        text.append(' ').append(finding.remove(key).getAsString());
      }
      finding.asMap().values().removeIf(JsonElement::isJsonNull);
      text.append(' ').append(finding).append('\n');
    }
    return text.toString();
  }
}
