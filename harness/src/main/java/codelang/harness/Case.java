package codelang.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A small program and the exact text that some command makes of it. A resource holds many:
 *
 * <pre>
 * === the name of the case
 * the text of main.code
 * --- other.code
 * the text of another file
 * --- expected
 * the text to expect
 * </pre>
 */
public record Case(String name, Map<String, String> files, String expected) {
  /** Reads the resource {@code name} in the package of {@code owner}. */
  public static List<Case> read(Class<?> owner, String name) throws IOException {
    try (InputStream resource = owner.getResourceAsStream(name)) {
      var cases = new ArrayList<Case>();
      for (String text : new String(resource.readAllBytes(), UTF_8).split("(?m)^=== ", -1)) {
        if (!text.isEmpty()) {
          cases.add(parse(text));
        }
      }
      return cases;
    }
  }

  private static Case parse(String text) {
    String[] nameAndRest = text.split("\n", 2);
    var files = new LinkedHashMap<String, String>();
    for (String part : ("main.code\n" + nameAndRest[1]).split("(?m)^--- ", -1)) {
      String[] nameAndContent = part.split("\n", 2);
      files.put(nameAndContent[0], nameAndContent[1]);
    }
    String expected = files.remove("expected");
    return new Case(nameAndRest[0], files, expected);
  }

  /** Writes the files, and returns the workspace. */
  public Workspace writeTo(Workspace workspace) {
    files.forEach(workspace::write);
    return workspace;
  }

  @Override
  public String toString() {
    return name;
  }
}
