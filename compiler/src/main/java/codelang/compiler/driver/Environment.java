package codelang.compiler.driver;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.resolve.Frontend;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.SavedSources;
import codelang.loader.Inputs;
import codelang.loader.LinkException;
import codelang.loader.LinkMode;
import codelang.loader.SearchSettings;
import codelang.loader.Spawner;
import codelang.loader.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The working directory and variables of one command. Nothing else reads the process's own, so that
 * several commands can share a JVM.
 *
 * @param directory absolute, with no symbolic links
 * @param spawner what starts its child processes
 * @param watchlist gathers the paths that it depends on
 */
public record Environment(
    Path directory, Map<String, String> variables, Spawner spawner, Watchlist watchlist) {
  public Environment {
    variables = Map.copyOf(variables);
  }

  public Environment(Path directory, Map<String, String> variables, Spawner spawner) {
    this(directory, variables, spawner, new Watchlist());
  }

  /** For a command whose children are this JVM's. */
  public Environment(Path directory, Map<String, String> variables) {
    this(directory, variables, ProcessBuilder::start);
  }

  /** Returns the absolute path of one that the user gave. */
  public Path resolve(String path) {
    return directory.resolve(path);
  }

  /** As {@link #resolve}, for a path that has to exist. */
  public Path existing(String path) {
    watchlist.add(List.of(resolve(path)));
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
      return new SearchSettings(variables, mode, directory, this::startOnPath);
    } catch (LinkException e) {
      throw new Failure("error: " + e.getMessage());
    }
  }

  /** Loads a program. What it is made of goes on the watchlist, even if it is refused. */
  public Program load(Path entryFile, SearchSettings settings) throws RefusedException {
    var sources = new SavedSources(settings);
    Inputs inputs = sources.inputs();
    List.of(inputs.read(), inputs.absent(), inputs.absentDirectories()).forEach(watchlist::add);
    return Frontend.load(entryFile, sources);
  }

  /** Returns every place where a shell would look for {@code program}. */
  List<Path> candidates(String program) {
    if (program.contains("/")) {
      return List.of(resolve(program));
    }
    var places = new ArrayList<Path>();
    for (String place : get("PATH").orElse("/usr/bin:/bin").split(":", -1)) {
      places.add(resolve(place).resolve(program));
    }
    return places;
  }

  /** Returns the file that a shell would run for {@code program}. */
  Optional<Path> findProgram(String program) {
    return candidates(program).stream()
        .filter(path -> path.toFile().isFile() && Files.isExecutable(path))
        .findFirst();
  }

  /** Java would search the JVM's own {@code PATH}. */
  private Process startOnPath(ProcessBuilder description) throws IOException {
    var command = new ArrayList<>(description.command());
    String name = command.get(0);
    command.set(0, findProgram(name).orElseThrow(() -> new NoSuchFileException(name)).toString());
    return spawner.start(description.command(command));
  }

  /** Describes a child that has this directory and these variables, for the {@link #spawner}. */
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
