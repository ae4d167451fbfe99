package codelang.loader;

import codelang.loader.LinkTarget.Archive;
import codelang.loader.LinkTarget.Bundled;
import codelang.loader.LinkTarget.CSource;
import codelang.loader.LinkTarget.JavaScript;
import codelang.loader.LinkTarget.SharedLibrary;
import codelang.loader.LinkTarget.SourceFile;
import codelang.loader.bundled.DeclaredContract;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Resolves the top-level links of one build. A reference's extension says what kind of thing it
 * names; one with no known extension is source, or failing that the name of a native module.
 */
public final class LinkSearch {
  private final SearchSettings settings;
  private final Predicate<String> isBundled;
  private final Inputs inputs;
  private final Map<Path, Lock> locks = new HashMap<>();

  /** Makes a search that notes in {@code inputs} every file it finds or misses. */
  public LinkSearch(SearchSettings settings, Predicate<String> isBundled, Inputs inputs) {
    this.settings = settings;
    this.isBundled = isBundled;
    this.inputs = inputs;
  }

  /** Returns what {@code reference} names in {@code linkingFile}, whose path is canonical. */
  public LinkTarget find(String reference, Path linkingFile) throws LinkException {
    Roots roots = Roots.of(linkingFile, settings, inputs);
    String refusal =
        LinkException.NotFound.START + "'" + reference + "' from '" + linkingFile + "' ";
    try {
      Optional<LinkTarget> found = search(reference, roots);
      if (found.isPresent()) {
        return found.get();
      }
      String places =
          roots.all().stream().map(root -> "'" + root + "'").collect(Collectors.joining(", "));
      boolean isRestorable =
          lockEntry(reference, linkingFile).filter(entry -> isMissing(entry, roots)).isPresent();
      throw new LinkException.NotFound(
          (refusal + "(looked in: " + places + ")")
              + (isRestorable ? " — the lock pins it, so run `code install`" : ""));
    } catch (InvalidPathException e) {
      throw new LinkException(refusal + "(it cannot be a file name: " + e.getReason() + ")", e);
    }
  }

  private static boolean isMissing(LockEntry entry, Roots roots) {
    return roots.installed().stream()
        .noneMatch(modules -> Files.exists(entry.directoryUnder(modules).resolve(entry.asset())));
  }

  /** Returns the lock's entry for a native reference, if the project has one. */
  public Optional<LockEntry> lockEntry(String reference, Path linkingFile) throws LinkException {
    String name = fileName(reference);
    return lock(Roots.of(linkingFile, settings, inputs)).stream()
        .flatMap(lock -> lock.entries().stream())
        .filter(entry -> entry.matches(name) || entry.name().equals(name))
        .findFirst();
  }

  private Optional<LinkTarget> search(String reference, Roots roots) throws LinkException {
    if (reference.endsWith(".wasm")) {
      throw new LinkException(
          "cannot link '" + reference + "': WebAssembly modules are not supported");
    }
    if (Stream.of(".c", ".cc", ".cpp").anyMatch(reference::endsWith)) {
      Optional<Path> file = firstFile(roots.all(), reference);
      return file.isPresent() ? Optional.of(cSource(file.get())) : Optional.empty();
    }
    for (LinkMode kind : LinkMode.values()) {
      if (reference.endsWith(kind.extension())) {
        Optional<Path> file = nativeFile(reference, roots);
        String name = fileName(reference);
        return file.isPresent()
            ? Optional.of(module(file.get(), kind))
            : bundled(name.substring(0, name.length() - kind.extension().length()));
      }
    }
    Optional<Path> source = firstFile(roots.all(), reference, reference + ".code");
    if (source.isPresent()) {
      return source.map(SourceFile::new);
    }
    if (reference.endsWith(".js")) {
      return Optional.of(new JavaScript(reference.substring(0, reference.lastIndexOf('.'))));
    }
    boolean isImportable =
        settings.targetPlatform().equals(SearchSettings.WASM) && reference.matches("[\\w-]+");
    return byName(reference, roots)
        .or(() -> isImportable ? Optional.of(new JavaScript(reference)) : Optional.empty());
  }

  private LinkTarget cSource(Path file) throws LinkException {
    Path contract = SourceFlags.contractOf(file).orElse(null);
    if (contract == null) {
      return new CSource(file, null);
    }
    inputs.hasFile(contract);
    try {
      return new CSource(file, DeclaredContract.parse(Files.readString(contract)));
    } catch (IOException e) {
      throw LinkException.cannotRead(contract, e);
    } catch (DeclaredContract.InvalidException e) {
      throw new LinkException("in the contract '" + contract + "', " + e.getMessage(), e);
    }
  }

  private Optional<LinkTarget> byName(String name, Roots roots) throws LinkException {
    Optional<Path> wanted = named(name, settings.mode(), roots);
    if (wanted.isPresent()) {
      return Optional.of(module(wanted.get(), settings.mode()));
    }
    if (isBundled.test(name)) {
      return bundled(name);
    }
    boolean archiveWanted = settings.mode() == LinkMode.STATIC;
    Optional<Path> other = named(name, archiveWanted ? LinkMode.DYNAMIC : LinkMode.STATIC, roots);
    if (other.isPresent()) {
      throw new LinkException(
          "cannot link '"
              + name
              + "': there is no "
              + (archiveWanted ? "archive" : "shared library")
              + " of it, only '"
              + other.get()
              + "' — build with --link "
              + (archiveWanted ? "dynamic" : "static"));
    }
    return Optional.empty();
  }

  /** Tries {@code geo-<platform>.a}, then {@code geo.a}; likewise for {@code .so}. */
  private Optional<Path> named(String name, LinkMode kind, Roots roots) throws LinkException {
    String published = name + "-" + settings.targetPlatform() + kind.extension();
    for (String file : List.of(published, name + kind.extension())) {
      Optional<Path> found = nativeFile(file, roots, entry -> entry.name().equals(name));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private Optional<Path> nativeFile(String reference, Roots roots) throws LinkException {
    return nativeFile(reference, roots, entry -> false);
  }

  /**
   * Looks near, in the lock, then far.
   *
   * @param holdsIt the entries whose version directories may hold the file beside their asset
   */
  private Optional<Path> nativeFile(String reference, Roots roots, Predicate<LockEntry> holdsIt)
      throws LinkException {
    Optional<Path> found = firstFile(roots.near(), reference);
    if (found.isEmpty()) {
      found = installedFile(fileName(reference), roots, holdsIt);
    }
    if (found.isEmpty()) {
      found = firstFile(roots.far(), reference);
    }
    if (found.isPresent()) {
      verifyIfPinned(found.get(), roots);
    }
    return found;
  }

  private Optional<Path> installedFile(String name, Roots roots, Predicate<LockEntry> holdsIt)
      throws LinkException {
    for (LockEntry entry : lock(roots).map(Lock::entries).orElse(List.of())) {
      if (entry.matches(name) || holdsIt.test(entry)) {
        List<Path> directories = roots.installed().stream().map(entry::directoryUnder).toList();
        Optional<Path> found = firstFile(directories, entry.matches(name) ? entry.asset() : name);
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  /** An installed asset is checked however the link spelled the way to it. */
  private void verifyIfPinned(Path file, Roots roots) throws LinkException {
    Optional<Lock> lock = lock(roots);
    for (LockEntry entry : lock.map(Lock::entries).orElse(List.of())) {
      for (Path modules : roots.installed()) {
        Path asset = entry.directoryUnder(modules).resolve(entry.asset());
        if (Files.isRegularFile(asset) && canonical(asset).equals(file)) {
          lock.orElseThrow().verify(entry, file);
        }
      }
    }
  }

  private Optional<Lock> lock(Roots roots) throws LinkException {
    Optional<Path> file = roots.lockFile().filter(inputs::hasFile);
    if (file.isPresent() && !locks.containsKey(file.get())) {
      locks.put(file.get(), Lock.read(file.get()));
    }
    return file.map(locks::get);
  }

  private Optional<Path> firstFile(List<Path> roots, String... names) throws LinkException {
    for (Path root : roots) {
      for (String name : names) {
        Path candidate = root.resolve(name);
        if (inputs.hasFile(candidate)) {
          Path file = canonical(candidate);
          inputs.add(file);
          return Optional.of(file);
        }
      }
    }
    return Optional.empty();
  }

  private Optional<LinkTarget> bundled(String name) {
    return isBundled.test(name) ? Optional.of(new Bundled(name)) : Optional.empty();
  }

  private LinkTarget module(Path file, LinkMode kind) throws LinkException {
    Optional<String> marked = Marker.read(file);
    if (marked.isPresent()) {
      if (!isBundled.test(marked.get())) {
        throw new LinkException(
            ("cannot link '" + file + "': it stands for a bundled module '" + marked.get() + "', ")
                + "which this compiler lacks");
      }
      return new Bundled(marked.get());
    }
    if (kind == LinkMode.DYNAMIC) {
      return new SharedLibrary(file);
    }
    SymbolTable symbols = SymbolTable.read(settings, file);
    String prefix = symbols.prefix(file);
    ThinArchive.members(file).forEach(inputs::add);
    return new Archive(file, prefix, symbols.exports(prefix), libraries(file));
  }

  private List<String> libraries(Path archive) throws LinkException {
    Path list = Path.of(archive + ".libs");
    if (!inputs.hasFile(list)) {
      return List.of();
    }
    try {
      return Files.readAllLines(list, StandardCharsets.UTF_8).stream()
          .map(line -> line.replace("\uFEFF", "").strip())
          .filter(flag -> !flag.isEmpty())
          .toList();
    } catch (IOException e) {
      throw new LinkException("cannot read '" + list + "' as UTF-8 text, one flag to a line", e);
    }
  }

  private static String fileName(String reference) {
    return reference.substring(reference.lastIndexOf('/') + 1);
  }

  private static Path canonical(Path file) throws LinkException {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      throw LinkException.cannotRead(file, e);
    }
  }
}
