package codelang.compiler.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.compiler.cache.Locks;
import codelang.compiler.diagnostic.Spelling;
import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Failure;
import codelang.compiler.install.Fetcher.Limits;
import codelang.compiler.install.Fields.Form;
import codelang.loader.IoErrors;
import codelang.loader.Lock;
import codelang.loader.Marker;
import codelang.loader.bundled.BundledModules;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Installs, restores, removes and lists the modules of the project around a working directory. */
public final class Installer {
  private final Catalogue catalogue;
  private final Project project;
  private final Fetcher fetcher = new Fetcher();
  private final PrintWriter out;
  private final PrintWriter progress;

  /** Reads the lock. Progress bars are drawn on {@code progress}, which may discard them. */
  public Installer(Environment environment, PrintWriter out, PrintWriter progress) {
    this.out = out;
    this.progress = progress;
    catalogue = new Catalogue(environment);
    project = Project.find(environment);
  }

  /** Installs a module by its name or its manifest's URL. */
  public void install(String reference, String platform, boolean global) throws IOException {
    Release release = find(reference, platform, global);
    Pin pin = release.pin();
    Path directory = Changes.directoryOf(pin, project.modulesFor(pin));
    var changes = new Changes();
    for (Asset asset : pin.assets()) {
      changes.write(directory.resolve(asset.name()), download(pin, asset));
    }
    pin.archive().ifPresent(archive -> writeFlags(changes, directory, archive));
    exclusively(
        current -> {
          changes.write(current.lockFile(), current.lockWith(release));
          replacedDirectory(current, pin).ifPresent(changes::remove);
          changes.apply();
        });
    String asset = pin.asset().name();
    String extension = asset.contains(".") ? asset.substring(asset.lastIndexOf('.')) : "";
    out.println("installed " + pin + " (sha256 " + pin.asset().sha256() + ")");
    out.println("  " + directory.resolve(asset));
    out.println("link it with:  link \"" + pin.name() + extension + "\" as <alias>");
  }

  /** Returns the keys of the lock's entries. */
  public List<String> installed() {
    return project.names();
  }

  /** Makes an entry's files what the lock says they are. */
  public void restore(String name) throws IOException {
    Pin pin = project.pin(name);
    Path directory = Changes.directoryOf(pin, project.modulesFor(pin));
    var changes = new Changes();
    boolean whole = true;
    for (Asset asset : pin.assets()) {
      Path file = directory.resolve(asset.name());
      if (!Lock.sha256(contentOf(file)).equalsIgnoreCase(asset.sha256())) {
        changes.write(file, download(pin, asset));
        whole = false;
      }
    }
    Asset archive = pin.archive().orElse(null);
    if (archive != null
        && !Arrays.equals(contentOf(flagsFile(directory, archive)), flagsText(archive))) {
      writeFlags(changes, directory, archive);
      whole = false;
    }
    changes.apply();
    out.println(whole ? pin + " is up to date" : "restored " + pin);
  }

  /** Drops an entry, and its files in both places. */
  public void uninstall(String name) throws IOException {
    Pin pin = project.findPin(name).orElse(null);
    if (pin == null) {
      out.println("'" + name + "' is not in the lockfile — nothing to remove");
      return;
    }
    List<Path> directories =
        project.allModules().stream()
            .map(modules -> Changes.directoryOf(pin, modules))
            .filter(Files::isDirectory)
            .toList();
    exclusively(
        current -> {
          var changes = new Changes();
          changes.write(current.lockFile(), current.lockWithout(name));
          directories.forEach(changes::remove);
          changes.apply();
        });
    for (Path directory : directories) {
      directory.resolveSibling("").toFile().delete(); // Only if no other version is in it.
      out.println("removed " + directory);
    }
  }

  /** Prints what is installed and what could be, without the network. */
  public void list() {
    List<Pin> pins = project.names().stream().map(project::pin).toList();
    String version = catalogue.version();
    out.println(pins.isEmpty() ? "installed:\n  (none)" : "installed:");
    for (Pin pin : pins) {
      boolean present = project.allModules().stream().anyMatch(pin::hasFilesUnder);
      out.println(
          "  " + pin + (present ? "" : " (bytes missing)") + (pin.global() ? " [global]" : ""));
    }
    out.println("available:");
    catalogue.names().forEach(name -> out.println("  " + name + "@" + version));
  }

  private Release find(String reference, String platform, boolean global) {
    if (BundledModules.NAMES.contains(reference)) {
      return Release.bundled(
          new BundledModules().get(reference), catalogue.version(), platform, global);
    }
    boolean isUrl = reference.startsWith("http://") || reference.startsWith("https://");
    if (!isUrl && !catalogue.names().contains(reference)) {
      String near = Spelling.nearest(reference, catalogue.names());
      throw new Failure(
          ("error: unknown module '" + reference + "' — ")
              + (near == null ? "`code list` names them all" : "did you mean '" + near + "'?"));
    }
    var source = new Source(isUrl ? reference : catalogue.release());
    URI url = source.manifest(isUrl ? "" : reference);
    Fields manifest;
    try {
      manifest = Release.manifest(fetcher.fetch(url, Limits.MANIFEST, Fetcher.Progress.NONE));
    } catch (IOException e) {
      throw new Failure("error: failed to fetch '" + url + "': " + IoErrors.reason(e));
    }
    String name = manifest.word("name", Form.NAME);
    if (!isUrl && !name.equals(reference)) {
      throw new Failure("error: " + url + " says it is '" + name + "', not '" + reference + "'");
    }
    return Release.published(manifest, source, platform, global);
  }

  /** Returns an asset's verified content. */
  private byte[] download(Pin pin, Asset asset) {
    byte[] content = Marker.of(pin.name());
    if (!pin.source().equals(Source.BUNDLED)) {
      URI url = pin.source().asset(pin.name(), asset);
      try (var bar = new ProgressBar(progress, asset.name())) {
        content = fetcher.fetch(url, Limits.ASSET, bar);
      } catch (IOException e) {
        throw new Failure("error: failed to download '" + url + "': " + IoErrors.reason(e));
      }
    }
    String actual = Lock.sha256(content);
    if (!actual.equalsIgnoreCase(asset.sha256())) {
      throw new Failure(
          ("error: sha256 mismatch for '" + pin + "': '" + asset.name() + "' should have ")
              + (asset.sha256() + ", but has " + actual));
    }
    return content;
  }

  /** Release scripts take the first version that they find, so an old one must not stay. */
  private static Optional<Path> replacedDirectory(Project project, Pin pin) {
    if (project.allModules().size() == 1 && project.userModules().isPresent()) {
      return Optional.empty(); // The project's modules are the user's, which others may need.
    }
    return project
        .findPin(pin.name())
        .map(earlier -> Changes.directoryOf(earlier, project.modules()))
        .filter(directory -> !directory.equals(pin.directoryUnder(project.modulesFor(pin))));
  }

  private static void writeFlags(Changes changes, Path directory, Asset archive) {
    if (archive.link().isEmpty()) {
      changes.remove(flagsFile(directory, archive));
    } else {
      changes.write(flagsFile(directory, archive), flagsText(archive));
    }
  }

  private static Path flagsFile(Path directory, Asset archive) {
    return directory.resolve(archive.name() + ".libs");
  }

  private static byte[] flagsText(Asset archive) {
    var text = new StringBuilder();
    archive.link().forEach(flag -> text.append(flag).append('\n'));
    return text.toString().getBytes(UTF_8);
  }

  /** A missing file counts as empty. */
  private static byte[] contentOf(Path file) throws IOException {
    return Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0];
  }

  private interface Update {
    void apply(Project current) throws IOException;
  }

  /** Changes the lock as it is now, so that installations that run side by side all count. */
  @SuppressWarnings("try") // The lock is only held.
  private void exclusively(Update update) throws IOException {
    Path turns = project.modules().resolve(".lock");
    if (Files.isSymbolicLink(turns)) {
      throw new Failure("error: '" + turns + "' is a symbolic link — leaving it alone");
    }
    Files.createDirectories(project.modules().toFile().getCanonicalFile().toPath());
    try (var locks = Locks.open(turns);
        var unused = locks.acquire("lock.json")) {
      update.apply(project.reread());
    }
  }
}
