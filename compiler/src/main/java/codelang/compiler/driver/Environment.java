package codelang.compiler.driver;

import codelang.loader.LinkException;
import codelang.loader.LinkMode;
import codelang.loader.SearchSettings;
import codelang.loader.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The working directory and variables of one command. Nothing else reads the process's own, so that
 * several commands can share a JVM.
 *
 * @param directory absolute, with no symbolic links
 */
public record Environment(Path directory, Map<String, String> variables) {
  public Environment {
    variables = Map.copyOf(variables);
  }

  /** Returns the absolute path of one that the user gave. */
  public Path resolve(String path) {
    return directory.resolve(path);
  }

  /** As {@link #resolve}, for a path that has to exist. */
  public Path existing(String path) {
    if (path.isEmpty() || !Files.exists(resolve(path))) {
      throw new Failure("no such file or directory: '" + path + "'");
    }
    return resolve(path);
  }

  /** Returns {@code path} as the user would write it: relative if it is under the directory. */
  public Path shorten(Path path) {
    return path.startsWith(directory) && !path.equals(directory)
        ? path.subpath(directory.getNameCount(), path.getNameCount())
        : path;
  }

  /** Returns a variable's value. An empty one counts as not set. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
  }

  /** Tells whether a switch such as {@code CODE_TIMINGS} is on. */
  public boolean isOn(String name) {
    return !get(name).orElse("0").equals("0");
  }

  /** Returns a variable split into words, as a shell would in a make recipe. */
  public List<String> words(String name) {
    return Words.split(get(name).orElse(""));
  }

  /** Returns how links are looked for, given the value of {@code --link}. */
  public SearchSettings searchSettings(@Nullable String link, boolean buildingLibrary) {
    try {
      LinkMode mode = LinkMode.choose(link, variables, buildingLibrary);
      return new SearchSettings(variables, mode, directory);
    } catch (LinkException e) {
      throw new Failure("error: " + e.getMessage());
    }
  }

  /** Prepares a child process that has this directory and these variables. */
  public ProcessBuilder process(List<String> command) {
    var builder = new ProcessBuilder(command).directory(directory.toFile());
    // Inherited values that are left alone keep their bytes, even if those are not UTF-8.
    Map<String, String> inherited = builder.environment();
    inherited.keySet().retainAll(variables.keySet());
    variables.forEach(
        (name, value) -> {
          if (!value.equals(inherited.get(name))) {
            inherited.put(name, value);
          }
        });
    return builder;
  }
}
