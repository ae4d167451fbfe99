package codelang.loader;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A thin archive holds only the paths of its members, so a build depends on those files too. */
public final class ThinArchive {
  private static final String MAGIC = "!<thin>\n";
  private static final int HEADER_BYTES = 60;
  private static final int SIZE_START = 48;
  private static final int SIZE_END = 58;

  private ThinArchive() {}

  /** Returns the members that lie outside an archive which a tool has already accepted. */
  public static List<Path> members(Path archive) throws LinkException {
    try (InputStream in = Files.newInputStream(archive)) {
      if (!text(in, MAGIC.length()).equals(MAGIC)) {
        return List.of();
      }
      // The member called "//" lists the paths. Only the symbol index comes before it.
      for (String header = text(in, HEADER_BYTES);
          header.startsWith("/");
          header = text(in, HEADER_BYTES)) {
        int size = Integer.parseInt(header.substring(SIZE_START, SIZE_END).strip());
        String content = text(in, size + size % 2);
        if (header.startsWith("//")) {
          return content
              .lines()
              .filter(name -> name.endsWith("/"))
              .map(archive::resolveSibling)
              .toList();
        }
      }
      return List.of();
    } catch (IOException e) {
      throw LinkException.cannotRead(archive, e);
    }
  }

  private static String text(InputStream in, int bytes) throws IOException {
    return new String(in.readNBytes(bytes), StandardCharsets.UTF_8);
  }
}
