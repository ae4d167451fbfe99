package codelang.fuzz;

import codelang.compiler.source.Span;
import codelang.harness.Workspace;
import codelang.oracle.Pusher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The source files of a batch as one text, which can be printed and cut down as a whole. It starts
 * in {@code main.code}, and a line such as {@code --- part.code} sends what follows to the end of
 * that file.
 */
record Bundle(String text) {
  static final String MAIN = "main.code";
  static final String SWITCH = "--- ";

  private static final Pattern SWITCH_LINE = Pattern.compile("(?m)^" + SWITCH + "(\\w+\\.code)\n");

  private record Section(String file, int start, int end) {}

  private List<Section> sections() {
    var sections = new ArrayList<Section>();
    String file = MAIN;
    int start = 0;
    for (Matcher next = SWITCH_LINE.matcher(text); next.find(); ) {
      sections.add(new Section(file, start, next.start()));
      file = next.group(1);
      start = next.end();
    }
    sections.add(new Section(file, start, text.length()));
    return sections;
  }

  /** The kind of library that one of the files is the entry of, if any is. */
  Optional<Library> library() {
    return Stream.of(Library.values())
        .filter(library -> text.contains(SWITCH + library.source() + "\n"))
        .findFirst();
  }

  /** Where in the text a span of one of the files starts. */
  int offsetOf(Span span) {
    int rest = span.start();
    for (Section section : sections()) {
      if (span.file().path().endsWith(section.file())) {
        if (rest < section.end() - section.start()) {
          return section.start() + rest;
        }
        rest -= section.end() - section.start();
      }
    }
    throw new IllegalArgumentException(span + " is not in the bundle");
  }

  /** Writes the files into a directory of the fuzzer's own, in place of all that it holds. */
  Workspace writeTo(Workspace workspace) {
    try (Stream<Path> old = Files.list(workspace.path(""))) {
      for (Path file : old.filter(Files::isRegularFile).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    sections().stream()
        .collect(
            Collectors.toMap(
                Section::file,
                section -> text.substring(section.start(), section.end()),
                String::concat))
        .forEach(workspace::write);
    return text.contains(Pusher.FILE) ? workspace.write(Pusher.FILE, Pusher.source()) : workspace;
  }
}
