package codelang.compiler.lsp;

import codelang.compiler.cache.Stamp;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.lsp.Documents.Document;
import codelang.compiler.resolve.SavedSources;
import codelang.compiler.resolve.Sources;
import codelang.compiler.source.Limits;
import codelang.compiler.source.SourceFile;
import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.Recovery;
import codelang.compiler.syntax.SourceReader;
import codelang.compiler.syntax.SyntaxFile;
import codelang.loader.Inputs;
import codelang.loader.LinkException;
import codelang.loader.LinkTarget;
import codelang.loader.SearchSettings;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files as the editor has them, or failing that as they are saved. A file whose text has not
 * changed gives the very same tree, so spans can be compared from one program to another.
 */
final class EditorSources implements Sources {
  /** A tree, and the {@link Document} or {@link Stamp} that vouches for it. */
  private record Parsed(SyntaxFile file, @Nullable Object version) {}

  private record Link(String reference, Path linkingFile) {}

  private static final int MOST_BYTES_PER_UNIT = 3;

  private final Documents documents;
  private final SearchSettings settings;
  private final Map<Path, Parsed> parsed = new HashMap<>();

  /** To find a module may take a run of {@code nm} or a checksum, too much for every key. */
  private final Map<Link, LinkTarget> modules = new HashMap<>();

  EditorSources(Documents documents, SearchSettings settings) {
    this.documents = documents;
    this.settings = settings;
  }

  @Override
  public SyntaxFile parse(Path path) throws RefusedException {
    Object version = version(path);
    Parsed old = parsed.get(path);
    if (old != null && version != null && version.equals(old.version())) {
      return old.file();
    }
    SourceFile source = read(path);
    SyntaxFile file =
        old != null && old.file().source().text().equals(source.text())
            ? old.file()
            : Recovery.parse(source);
    parsed.put(path, new Parsed(file, version));
    return file;
  }

  /** The edition that a file had when it was last parsed, which a keystroke seldom changes. */
  Edition recentEdition(Path path) throws RefusedException {
    Parsed old = parsed.get(path);
    return (old == null ? parse(path) : old.file()).edition();
  }

  /** Something that changes when the file's text does; null if it is too new to be sure of that. */
  @Nullable Object version(Path path) {
    Document document = documents.get(path);
    Instant now = Instant.now();
    return document != null
        ? document
        : Stamp.of(path).filter(stamp -> stamp.settledBy(now)).orElse(null);
  }

  /** The file's text, which is not kept. */
  SourceFile read(Path path) throws RefusedException {
    Path directory = settings.workingDirectory();
    Document document = documents.get(path);
    if (document == null) {
      return SourceReader.read(path, directory);
    }
    String shown = (path.startsWith(directory) ? directory.relativize(path) : path).toString();
    String text = document.text();
    // Only the reader knows how to refuse a text whose bytes may be too many.
    return text.length() <= Limits.SOURCE_SIZE / MOST_BYTES_PER_UNIT
        ? new SourceFile(path, shown, text)
        : SourceReader.decode(path, shown, text.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public LinkTarget find(String reference, Path linkingFile) throws LinkException {
    var link = new Link(reference, linkingFile);
    LinkTarget target = modules.get(link);
    if (target == null) {
      target = new SavedSources(settings).find(reference, linkingFile);
      // A C file is cheap to find, and its contract may be edited.
      if (target instanceof LinkTarget.NativeModule && !(target instanceof LinkTarget.CSource)) {
        modules.put(link, target);
      }
    }
    return target;
  }

  /** Nothing is built from these sources, so nobody needs a list of them. */
  @Override
  public Inputs inputs() {
    return new Inputs();
  }

  void forgetModules() {
    modules.clear();
  }

  /** These sources, were some of the files to have other text. */
  Sources with(Map<Path, SourceFile> drafts) {
    return new Sources() {
      @Override
      public SyntaxFile parse(Path path) throws RefusedException {
        SourceFile draft = drafts.get(path);
        return draft == null ? EditorSources.this.parse(path) : Recovery.parse(draft);
      }

      @Override
      public LinkTarget find(String reference, Path linkingFile) throws LinkException {
        return EditorSources.this.find(reference, linkingFile);
      }

      @Override
      public Inputs inputs() {
        return EditorSources.this.inputs();
      }
    };
  }
}
