package codelang.compiler.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.compiler.cache.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that one build writes. None is touched until all have been made and checked. */
public final class Outputs {
  private final Environment environment;
  private final Map<Path, byte[]> contents = new LinkedHashMap<>();
  private final Set<Path> places = new HashSet<>();
  private final Set<Path> executables = new HashSet<>();

  public Outputs(Environment environment) {
    this.environment = environment;
  }

  /** Refuses a path as the user spelt it, since a {@link Path} forgets a last slash. */
  public static void requireFileNames(@Nullable String... names) {
    for (String name : names) {
      if (name != null && name.endsWith("/")) {
        throw new Failure("an output needs a file's name, not the directory '" + name + "'");
      }
    }
  }

  public void add(Path file, String text) {
    add(file, text.getBytes(UTF_8), false);
  }

  public void add(Path file, byte[] content, boolean executable) {
    if (!places.add(place(file))) {
      throw new Failure("error: two outputs are both called " + quoted(file));
    }
    contents.put(file, content);
    if (executable) {
      executables.add(file);
    }
  }

  /** One spelling for all paths to a file. A link at the file itself is replaced, not followed. */
  private static Path place(Path file) {
    try {
      Path directory = file.resolveSibling("").toFile().getCanonicalFile().toPath();
      return directory.resolve(String.valueOf(file.getFileName()));
    } catch (IOException e) {
      return file; // Writing it meets the same trouble, and reports it.
    }
  }

  /** Adds a rule by which {@code target}, spelled as its reader knows it, depends on the inputs. */
  public void addDepfile(Path file, Depfile form, String target, Collection<Path> inputs) {
    List<String> names =
        inputs.stream().map(input -> environment.shorten(tidy(input)).toString()).toList();
    add(file, form.text(target, names));
  }

  /** Drops "." and "..", unless a symbolic link gives them another meaning. */
  private static Path tidy(Path file) {
    return isSameFile(file, file.normalize()) ? file.normalize() : file;
  }

  public Map<Path, byte[]> contents() {
    return contents;
  }

  /** Writes the files in the order they were added, unless one is an input or Code source. */
  public void publish(Collection<Path> inputs) {
    check(inputs);
    contents.forEach(this::write);
  }

  /** Fails if {@link #publish} would refuse. */
  public void check(Collection<Path> inputs) {
    for (Path file : contents.keySet()) {
      if (Files.isDirectory(file)) {
        throw new Failure("error: cannot write " + quoted(file) + ": it is a directory");
      }
      if (Files.exists(file) && inputs.stream().anyMatch(input -> isSameFile(input, file))) {
        throw new Failure("error: cannot write " + quoted(file) + ": the build reads that file");
      }
      if (Files.exists(file) && file.toString().endsWith(".code")) {
        throw new Failure("error: cannot write " + quoted(file) + ": it is a source file");
      }
    }
  }

  private void write(Path file, byte[] content) {
    try {
      if (isStream(file)) {
        Files.write(file, content);
        return;
      }
      Path directory = Objects.requireNonNull(file.getParent());
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      SafeFiles.replace(file, content, executables.contains(file));
    } catch (IOException e) {
      throw Failure.cannot("write " + quoted(file), e);
    }
  }

  /** Tells whether every output is an ordinary file, which a later build could find unchanged. */
  public boolean areFiles() {
    return contents.keySet().stream().noneMatch(Outputs::isStream);
  }

  /** A device or a pipe, such as {@code /dev/null}, is written to and never replaced. */
  private static boolean isStream(Path file) {
    boolean descriptor = file.startsWith("/dev/fd") || file.toString().startsWith("/dev/std");
    return descriptor || (Files.exists(file) && !Files.isRegularFile(file));
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException e) {
      return false;
    }
  }

  private String quoted(Path file) {
    return "'" + environment.shorten(file) + "'";
  }
}
