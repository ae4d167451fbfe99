package codelang.compiler.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.compiler.cache.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a C compiler with given flags looks for headers, libraries and its own parts, as it says
 * itself. A tool lists the files that it read; this gives the places where a new file would have
 * been read instead. Threads may share it.
 */
final class SearchPaths {
  private static final Pattern MISSING = Pattern.compile("ignoring nonexistent directory \"(.*)\"");
  private static final Pattern LOCAL_INCLUDE = Pattern.compile("#[ \t]*include[ \t]*\"([^\"\n]+)");
  private static final Pattern HAS_INCLUDE =
      Pattern.compile("__has_include\\w*\\s*\\(\\s*[<\"]([^>\"\n]+)");
  private static final Pattern LIBRARY = Pattern.compile("(lib.*)\\.(so|a)");

  private final Workshop shop;
  private final Tool compiler;
  private final List<String> flags;
  private final Path directory;
  private final Map<String, String> answers = new HashMap<>();

  /** For a compiler that runs in {@code directory}. */
  SearchPaths(Workshop shop, Tool compiler, List<String> flags, Path directory) {
    this.shop = shop;
    this.compiler = compiler;
    this.flags = flags;
    this.directory = directory;
  }

  /** Returns the places of the programs that turn C into an object. */
  Set<Path> compilers() throws IOException {
    return programs(List.of(compiler == Tool.CXX ? "cc1plus" : "cc1", "as"));
  }

  /** Returns the places of the programs that link. */
  Set<Path> linkers() throws IOException {
    var names = new ArrayList<>(List.of("collect2", "ld"));
    for (String flag : Flags.join(shop.tools().words(compiler), flags)) {
      if (flag.startsWith("-fuse-ld=")) {
        names.add("ld." + flag.substring("-fuse-ld=".length()));
      }
    }
    return programs(names);
  }

  boolean isGcc() throws IOException {
    return verboseRun().contains("\ngcc version ");
  }

  /** Tells whether gold is installed with the {@code ld} in use, which is then no stand-in. */
  boolean hasGold() throws IOException {
    Optional<Path> gold = find("ld.gold");
    return gold.isPresent() && gold.equals(find("ld").map(ld -> ld.resolveSibling("ld.gold")));
  }

  private Optional<Path> find(String program) throws IOException {
    return programs(List.of(program)).stream()
        .filter(place -> shop.survey().look(place).isPresent() && place.endsWith(program))
        .findFirst();
  }

  private Set<Path> programs(List<String> names) throws IOException {
    Set<Path> places = places(listed("programs"), names);
    names.forEach(name -> places.addAll(shop.environment().candidates(name)));
    places.addAll(places(listed("libraries"), List.of("specs")));
    return places;
  }

  /** Returns the places where a library would be found in preference to one of these. */
  Set<Path> rivalsOfLibraries(Collection<Path> read) throws IOException {
    var directories = new LinkedHashSet<>(listed("libraries"));
    PathFlags.libraryDirectories(Flags.join(shop.tools().words(compiler), flags))
        .forEach(name -> directories.add(directory.resolve(name)));
    var names = new LinkedHashSet<String>();
    for (Path file : read) {
      String name = String.valueOf(file.getFileName());
      Matcher library = LIBRARY.matcher(name);
      if (library.matches()) {
        directories.add(file.resolveSibling(""));
        names.addAll(List.of(library.group(1) + ".so", library.group(1) + ".a"));
      } else if (!name.endsWith(".o")) {
        names.add(name);
      }
    }
    return places(directories, names);
  }

  /** Returns the places where a header would be found in preference to one of these, or at last. */
  Set<Path> rivalsOfHeaders(Collection<Path> read) throws IOException {
    List<Path> directories = includePath();
    var rivals = new LinkedHashSet<Path>();
    for (Path file : read) {
      for (int i = 0; i < directories.size(); i++) {
        if (file.startsWith(directories.get(i)) && !file.equals(directories.get(i))) {
          Path name = file.subpath(directories.get(i).getNameCount(), file.getNameCount());
          rivals.addAll(places(directories.subList(0, i), List.of(name.toString())));
        }
      }
      // The system's headers are many, and what they ask for changes only when they do.
      if (!file.startsWith("/usr") && Files.isRegularFile(file)) {
        String text = new String(Files.readAllBytes(file), ISO_8859_1);
        List<Path> beside = List.of(file.resolveSibling(""));
        rivals.addAll(places(beside, matches(LOCAL_INCLUDE, text)));
        List<String> optional = matches(HAS_INCLUDE, text);
        rivals.addAll(places(beside, optional));
        rivals.addAll(places(directories, optional));
      }
    }
    return rivals;
  }

  /** Returns every place on the include path where one of these headers could appear. */
  Set<Path> placesOfHeaders(Collection<String> names) throws IOException {
    return places(includePath(), names);
  }

  private static List<String> matches(Pattern pattern, String bytes) {
    return pattern.matcher(bytes).results().map(it -> Toolchain.decode(it.group(1))).toList();
  }

  private Set<Path> places(Collection<Path> directories, Collection<String> names) {
    var places = new LinkedHashSet<Path>();
    for (Path place : directories) {
      for (String name : names) {
        try {
          places.add(shop.survey().witness(place.resolve(name)));
        } catch (InvalidPathException e) {
          // No file can appear under such a name.
        }
      }
    }
    // The scratch directory starts empty in every build.
    places.removeIf(place -> place.startsWith(shop.scratch()));
    return places;
  }

  /** The directories that are missing come first, since their rank is not told. */
  private List<Path> includePath() throws IOException {
    var directories = new ArrayList<Path>();
    boolean inList = false;
    for (String line : verboseRun().split("\n", -1)) {
      Matcher missing = MISSING.matcher(line);
      if (missing.matches()) {
        directories.add(directory.resolve(missing.group(1)));
      } else if (inList && line.startsWith(" ")) {
        directories.add(directory.resolve(line.substring(1)));
      } else {
        inList = line.endsWith("search starts here:");
      }
    }
    // A compiler may name a header by either spelling of its directory.
    var spellings = new LinkedHashSet<Path>();
    for (Path given : directories) {
      spellings.add(given);
      spellings.add(given.toFile().getCanonicalFile().toPath());
    }
    return List.copyOf(spellings);
  }

  private String verboseRun() throws IOException {
    return ask("-E", "-v", "-x", compiler == Tool.CXX ? "c++" : "c", "/dev/null", "-o", "-");
  }

  private Set<Path> listed(String kind) throws IOException {
    var directories = new LinkedHashSet<Path>();
    for (String line : ask("-print-search-dirs").split("\n", -1)) {
      if (line.startsWith(kind + ": =")) {
        for (String name : line.substring(line.indexOf('=') + 1).split(":", -1)) {
          directories.add(directory.resolve(name));
        }
      }
    }
    return directories;
  }

  private synchronized String ask(String... question) throws IOException {
    String answer = answers.get(question[0]);
    if (answer == null) {
      List<String> arguments = Flags.join(flags, List.of(question));
      Key key =
          new Key()
              .add(shop.tools().identity(compiler))
              .add(shop.tools().identity(flags))
              .add(Variables.ofObjects(shop.environment()))
              .add(shop.environment().get("LIBRARY_PATH").orElse(""))
              .add(arguments);
      byte[] text =
          shop.cache()
              .computeIfAbsent(
                  key.name(),
                  () -> shop.tools().describe(compiler, arguments, directory).getBytes(UTF_8));
      answer = new String(text, UTF_8);
      answers.put(question[0], answer);
    }
    return answer;
  }
}
