package codelang.compiler.lsp;

import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.jspecify.annotations.Nullable;

/**
 * The text of the open files, and the translation between the editor's names for places and ours.
 * Both count in UTF-16 units.
 */
final class Documents {
  private static final Pattern FILE_URI = Pattern.compile("file:(?://[^/]*)?(/.*)");
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

  /** An open file. The editor's text may still have a byte-order mark and CR LF line ends. */
  record Document(String uri, int version, String text) {}

  private final Path directory;
  private final Map<Path, Document> open = new LinkedHashMap<>();

  /** Empty for a file with no CR: a value that led to its own key would never be dropped. */
  private final Map<SourceFile, Optional<SourceFile>> withCrAsLf = new WeakHashMap<>();

  /** Text that was never saved is taken to be in {@code directory}. */
  Documents(Path directory) {
    this.directory = directory;
  }

  /** The canonical path that a URI stands for, whether or not there is such a file. */
  Path path(String uri) {
    Matcher file = FILE_URI.matcher(uri);
    if (!file.matches()) {
      return directory.resolve(URLEncoder.encode(uri, StandardCharsets.UTF_8));
    }
    // Editors differ in what they escape, and java.net.URI refuses some of what they leave.
    String plain = URLDecoder.decode(file.group(1).replace("+", "%2B"), StandardCharsets.UTF_8);
    return canonical(Path.of(plain).normalize());
  }

  static Path canonical(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException notSavedYet) {
      Path parent = path.getParent();
      return parent == null ? path : canonical(parent).resolve(path.getFileName());
    }
  }

  String uri(Path path) {
    Document document = open.get(path);
    return document == null ? path.toUri().toString() : document.uri();
  }

  Set<Path> paths() {
    return open.keySet();
  }

  @Nullable Document get(Path path) {
    return open.get(path);
  }

  void open(String uri, int version, String text) {
    open.put(path(uri), new Document(uri, version, text));
  }

  void close(String uri) {
    open.values().removeIf(document -> document.uri().equals(uri));
  }

  /** Changes to a file that is not open are ignored. */
  void change(String uri, int version, List<TextDocumentContentChangeEvent> changes) {
    open.replaceAll(
        (path, old) ->
            old.uri().equals(uri) ? new Document(uri, version, changed(old.text(), changes)) : old);
  }

  private static String changed(String original, List<TextDocumentContentChangeEvent> changes) {
    String text = original;
    for (TextDocumentContentChangeEvent change : changes) {
      Range range = change.getRange();
      int start = range == null ? 0 : offset(text, range.getStart());
      int end = range == null ? text.length() : Math.max(start, offset(text, range.getEnd()));
      text = text.substring(0, start) + change.getText() + text.substring(end);
    }
    return text;
  }

  /** A position past the end of its line or of the text is at that end. */
  private static int offset(String text, Position position) {
    Matcher lineEnd = LINE_END.matcher(text);
    int start = 0;
    for (int line = 0; line < position.getLine(); line++) {
      if (!lineEnd.find()) {
        return text.length();
      }
      start = lineEnd.end();
    }
    int end = lineEnd.find() ? lineEnd.start() : text.length();
    return start + Math.max(0, Math.min(position.getCharacter(), end - start));
  }

  int offset(SourceFile file, Position position) {
    int line = position.getLine();
    return offset(
        shown(file).text(), new Position(line, position.getCharacter() - mark(file, line)));
  }

  Position position(SourceFile file, int offset) {
    SourceFile shown = shown(file);
    int line = shown.lineAt(offset);
    return new Position(line - 1, offset - shown.lineStart(line) + mark(file, line - 1));
  }

  /**
   * The file with the editor's lines and the same offsets. To the protocol every lone CR ends a
   * line, even one that the language takes for part of a comment or a string.
   */
  private SourceFile shown(SourceFile file) {
    return withCrAsLf
        .computeIfAbsent(
            file,
            f ->
                f.text().contains("\r")
                    ? Optional.of(f.withText(f.text().replace('\r', '\n')))
                    : Optional.empty())
        .orElse(file);
  }

  /** The width of a byte-order mark on this line, if the editor counts one. */
  private int mark(SourceFile file, int line) {
    Document document = line == 0 ? open.get(file.path()) : null;
    return document != null && document.text().startsWith("\uFEFF") ? 1 : 0;
  }

  Range range(Span span) {
    return new Range(position(span.file(), span.start()), position(span.file(), span.end()));
  }

  Location location(Span span) {
    return new Location(uri(span.file().path()), range(span));
  }
}
