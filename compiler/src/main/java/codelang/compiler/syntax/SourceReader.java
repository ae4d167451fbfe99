package codelang.compiler.syntax;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.source.Limits;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.loader.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads source files, which must be UTF-8. */
public final class SourceReader {
  private SourceReader() {}

  /** Reads the file at {@code path}, which messages show relative to {@code workingDirectory}. */
  public static SourceFile read(Path path, Path workingDirectory) throws RefusedException {
    Path file = workingDirectory.resolve(path);
    Path base = workingDirectory;
    try {
      file = file.toRealPath();
      base = base.toRealPath();
      try (InputStream in = Files.newInputStream(file)) {
        return decode(file, shown(file, base), in.readNBytes(Limits.SOURCE_SIZE + 1));
      }
    } catch (IOException e) {
      // A pipe such as /dev/stdin is there, but has no real path.
      boolean isPipe = e instanceof NoSuchFileException && Files.exists(file);
      String reason = isPipe ? "it is a pipe; save the program in a file" : IoErrors.reason(e);
      throw new RefusedException(
          Diagnostic.error(null, "cannot read '" + shown(file, base) + "': " + reason));
    }
  }

  private static String shown(Path file, Path base) {
    return (file.startsWith(base) ? base.relativize(file) : file).toString();
  }

  /** Makes a file of {@code bytes}, unless they are too many or not UTF-8. */
  public static SourceFile decode(Path path, String shown, byte[] bytes) throws RefusedException {
    if (bytes.length > Limits.SOURCE_SIZE) {
      String limit = (Limits.SOURCE_SIZE >> 20) + " MiB";
      throw new RefusedException(
          Diagnostic.error(null, "'" + shown + "' is larger than the limit of " + limit)
              .withHelp("keep data in a file that the program reads when it runs"));
    }
    CharBuffer text = CharBuffer.allocate(bytes.length);
    boolean malformed =
        StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError();
    var file = new SourceFile(path, shown, text.flip().toString());
    if (malformed) {
      int end = file.text().length();
      throw new RefusedException(
          Diagnostic.error(new Span(file, end, end), "the text is not valid UTF-8 from here on")
              .withHelp("save the file as UTF-8, not as UTF-16, Latin-1 or another encoding"));
    }
    return file;
  }
}
