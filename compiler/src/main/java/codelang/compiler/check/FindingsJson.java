package codelang.compiler.check;

import codelang.compiler.source.Span;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of {@code code check} and {@code --strict}. Scripts rely on its keys and their order.
 */
public final class FindingsJson {
  private FindingsJson() {}

  /** Returns the whole report, with a final LF. */
  public static String render(List<Finding> findings) {
    return JsonReport.render(
        json -> {
          json.name("diagnostics").beginArray();
          for (Finding finding : findings) {
            write(json, finding);
          }
          json.endArray();
        });
  }

  private static void write(JsonWriter json, Finding finding) throws IOException {
    json.beginObject();
    json.name("code").value(spelling(finding.code()));
    json.name("severity").value(finding.severity().word());
    json.name("message").value(finding.message());
    write(json.name("location"), finding.location());
    for (Finding.Detail detail : Finding.Detail.values()) {
      json.name(spelling(detail)).value(finding.details().get(detail));
    }
    json.endObject();
  }

  private static void write(JsonWriter json, @Nullable Span location) throws IOException {
    if (location == null) {
      json.nullValue();
      return;
    }
    json.beginObject();
    json.name("file").value(location.displayPath());
    json.name("line").value(location.line());
    json.name("column").value(location.column());
    json.name("end_line").value(location.after().line());
    json.name("end_column").value(location.after().column());
    json.endObject();
  }

  static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
