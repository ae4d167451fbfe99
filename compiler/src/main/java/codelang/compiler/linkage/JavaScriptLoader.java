package codelang.compiler.linkage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** The {@code .mjs} that goes with a WebAssembly module. */
public final class JavaScriptLoader {
  private JavaScriptLoader() {}

  public static Path beside(Path module) {
    return module.resolveSibling(nameOf(module).replaceFirst("\\.wasm$", "") + ".mjs");
  }

  public static String text(Path module) throws IOException {
    try (InputStream template =
        Objects.requireNonNull(JavaScriptLoader.class.getResourceAsStream("loader.mjs"))) {
      return new String(template.readAllBytes(), StandardCharsets.UTF_8)
          .replace("@FILE@", escaped(nameOf(module)));
    }
  }

  private static String nameOf(Path module) {
    return String.valueOf(module.getFileName());
  }

  private static String escaped(String name) {
    var text = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean isPlain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
      text.append(isPlain ? String.valueOf(c) : String.format(Locale.ROOT, "\\u%04x", (int) c));
    }
    return text.toString();
  }
}
