package codelang.compiler.check;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** The frame that the commands' JSON shares: one object, which opens with its schema's version. */
final class JsonReport {
  private static final int SCHEMA_VERSION = 1;

  /** Writes the object's other members. */
  interface Members {
    void write(JsonWriter json) throws IOException;
  }

  private JsonReport() {}

  static String render(Members members) {
    var text = new StringWriter();
    try (var json = new JsonWriter(text)) {
      json.setIndent("  ");
      json.beginObject().name("schema_version").value(SCHEMA_VERSION);
      members.write(json);
      json.endObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }
}
