package codelang.compiler.driver;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the paths among the flags of a C compiler. */
final class PathFlags {
  /** Options whose value, attached or in the next word, is a path. */
  private static final List<String> OPTIONS =
      List.of(
          "-I",
          "-B",
          "-isystem",
          "-iquote",
          "-idirafter",
          "-isysroot",
          "--sysroot=",
          "-specs=",
          "-fplugin=",
          "-fprofile-use=",
          "-fsanitize-ignorelist=",
          "@");

  private PathFlags() {}

  /** Makes relative paths absolute, for a compiler that runs in another directory. */
  static List<String> anchor(List<String> flags, Environment environment) {
    var anchored = new ArrayList<String>();
    String previous = "";
    for (String flag : flags) {
      String option = OPTIONS.stream().filter(flag::startsWith).findFirst().orElse(flag);
      if (OPTIONS.contains(previous) || isLocalHeader(previous, flag, environment)) {
        anchored.add(environment.resolve(flag).toString());
      } else if (!option.equals(flag)) {
        anchored.add(option + environment.resolve(flag.substring(option.length())));
      } else {
        anchored.add(flag);
      }
      previous = flag;
    }
    return anchored;
  }

  /** A forced header that is not in the working directory is looked for on the include path. */
  private static boolean isLocalHeader(String option, String value, Environment environment) {
    return (option.equals("-include") || option.equals("-imacros"))
        && environment.resolve(value).toFile().exists();
  }

  /** Returns the files that the flags name, and those that {@code -L} and {@code -l} could mean. */
  static List<Path> files(List<String> flags, Environment environment) {
    var files = new ArrayList<Path>();
    for (String flag : flags) {
      String last = flag.substring(Math.max(flag.lastIndexOf('='), flag.lastIndexOf(',')) + 1);
      for (String name : List.of(flag, last.startsWith("@") ? last.substring(1) : last)) {
        if (environment.resolve(name).toFile().isFile()) {
          files.add(environment.resolve(name));
        }
      }
    }
    for (String directory : values("-L", flags)) {
      for (String library : values("-l", flags)) {
        List<String> names =
            library.startsWith(":")
                ? List.of(library.substring(1))
                : List.of("lib" + library + ".so", "lib" + library + ".a");
        names.forEach(name -> files.add(environment.resolve(directory).resolve(name)));
      }
    }
    return files;
  }

  private static List<String> values(String option, List<String> flags) {
    var values = new ArrayList<String>();
    for (int i = 0; i < flags.size(); i++) {
      if (flags.get(i).equals(option) && i + 1 < flags.size()) {
        values.add(flags.get(i + 1));
      } else if (flags.get(i).startsWith(option)) {
        values.add(flags.get(i).substring(option.length()));
      }
    }
    return values;
  }
}
