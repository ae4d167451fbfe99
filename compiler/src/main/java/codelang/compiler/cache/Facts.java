package codelang.compiler.cache;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Writes a list of statements about files, on which some result rests. The launcher's {@code
 * manifest.c} checks such lists. Each fact is a letter, a value, NUL, a path and NUL; a full stop
 * ends the list, so one that is cut short does not hold.
 */
public final class Facts {
  /** No file has this stamp. */
  private static final String UNKNOWN = "?";

  private final StringBuilder text = new StringBuilder();

  /** The file has this stamp, or is absent. */
  public void file(Path path, Optional<Stamp> stamp) {
    add('F', value(stamp), path);
  }

  /** The file may have changed since it was used. This fact never holds. */
  public void doubtful(Path path) {
    add('F', UNKNOWN, path);
  }

  /** So many entries of the directory are called {@code *.code} or are directories. */
  public void directory(Path path, long sources) {
    add('D', Long.toString(sources), path);
  }

  /** An output has the content and the mode of its copy. Its stamp changes when it is touched. */
  void output(Path path, Path copy) {
    add('O', copy.toString(), path);
  }

  private void add(char kind, String value, Path path) {
    text.append(kind).append(value).append('\0').append(path).append('\0');
  }

  public String text() {
    return text + ".";
  }

  /** Checks a list that has facts about files alone. */
  static boolean hold(String text, Survey survey) {
    String[] fields = text.split("\0", -1);
    if (!fields[fields.length - 1].equals(".")) {
      return false;
    }
    for (int i = 0; i + 1 < fields.length; i += 2) {
      if (!fields[i].equals("F" + value(survey.look(Path.of(fields[i + 1]))))) {
        return false;
      }
    }
    return true;
  }

  private static String value(Optional<Stamp> stamp) {
    return stamp.isPresent() ? stamp.get().text() : "";
  }
}
