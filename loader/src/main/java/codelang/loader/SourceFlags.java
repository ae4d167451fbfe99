package codelang.loader;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the comments at the top of a C or C++ module ask for. Paths in them are relative to the
 * file, and come out absolute, so that a build means the same from any directory.
 *
 * @param packages the names after {@code pkgconfig:}
 * @param archives the {@code .a} and {@code .o} files among its {@code ldflags:}
 * @param ldflags the others
 */
public record SourceFlags(
    List<String> cflags, List<String> packages, List<Path> archives, List<String> ldflags) {
  /** One comment and the blanks before it, if it starts where the last one ended. */
  private static final Pattern COMMENT =
      Pattern.compile("\\G[\\s\\uFEFF]*+(?://([^\\r\\n]*+)|/\\*(?s:.*?)\\*/)");

  private static final Pattern DIRECTIVE = Pattern.compile("\\s*(cflags|ldflags|pkgconfig):(.*)");
  private static final Pattern CONTRACT = Pattern.compile("\\s*contract:\\s*([^\\x00]+\\.def)\\s*");
  private static final Set<String> BEFORE_PATH = Set.of("-I", "-L", "-isystem", "-iquote");

  /** Reads the comments that come before the file's first line of code. */
  public static SourceFlags read(Path file) throws LinkException {
    var flags =
        new SourceFlags(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (String comment : lineComments(file)) {
      Matcher directive = DIRECTIVE.matcher(comment);
      if (directive.matches()) {
        flags.add(directive.group(1), Words.split(directive.group(2)), file);
      }
    }
    return new SourceFlags(
        List.copyOf(flags.cflags),
        List.copyOf(flags.packages),
        List.copyOf(flags.archives),
        List.copyOf(flags.ldflags));
  }

  /** Returns the {@code .def} file that one of those comments names after {@code contract:}. */
  static Optional<Path> contractOf(Path file) throws LinkException {
    return lineComments(file).stream()
        .map(CONTRACT::matcher)
        .filter(Matcher::matches)
        .map(directive -> file.resolveSibling(directive.group(1)))
        .findFirst();
  }

  private static List<String> lineComments(Path file) throws LinkException {
    try {
      // Decoded leniently: the rest of a C file may be in any encoding.
      String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      return COMMENT
          .matcher(text)
          .results()
          .map(it -> it.group(1))
          .filter(Objects::nonNull)
          .toList();
    } catch (IOException e) {
      throw LinkException.cannotRead(file, e);
    }
  }

  private void add(String directive, List<String> words, Path file) throws LinkException {
    String previous = "";
    for (String word : words) {
      if (word.indexOf('\0') >= 0 || (directive.equals("pkgconfig") && word.startsWith("-"))) {
        throw new LinkException(
            "cannot link '" + file + "': '" + word + "' may not follow '" + directive + ":'");
      }
      if (directive.equals("pkgconfig")) {
        packages.add(word);
      } else if (directive.equals("cflags")) {
        cflags.add(anchored(word, previous, file));
      } else if (!word.startsWith("-") && (word.endsWith(".a") || word.endsWith(".o"))) {
        archives.add(file.resolveSibling(word));
      } else {
        ldflags.add(anchored(word, previous, file));
      }
      previous = word;
    }
  }

  private static String anchored(String word, String previous, Path file) {
    if (BEFORE_PATH.contains(previous) || (!word.startsWith("-") && word.endsWith(".so"))) {
      return file.resolveSibling(word).toString();
    }
    boolean joined = word.length() > 2 && BEFORE_PATH.contains(word.substring(0, 2));
    return joined ? word.substring(0, 2) + file.resolveSibling(word.substring(2)) : word;
  }
}
