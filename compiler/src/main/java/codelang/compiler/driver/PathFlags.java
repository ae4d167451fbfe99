package codelang.compiler.driver;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

  private static final Pattern PREFIX_MAP =
      Pattern.compile("-f(?:file|debug)-prefix-map=(.*)=(.*)");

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

  /** Returns the files that the flags name. No tool lists all that it reads as options. */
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
    return files;
  }

  /** Returns the directories in which the flags tell a linker to look for libraries. */
  static List<String> libraryDirectories(List<String> flags) {
    var words = new ArrayList<String>();
    for (String flag : flags) {
      if (flag.startsWith("-Wl,")) {
        words.addAll(List.of(flag.substring("-Wl,".length()).split(",", -1)));
      } else if (!flag.equals("-Xlinker")) {
        words.add(flag);
      }
    }
    var directories = new ArrayList<String>();
    String previous = "";
    for (String word : words) {
      if (previous.equals("-L") || previous.equals("--library-path")) {
        directories.add(word);
      } else if (word.matches("(-L|--library-path=).+")) {
        directories.add(word.replaceFirst("-L|--library-path=", ""));
      }
      previous = word;
    }
    return directories;
  }

  /** Returns a directory as the flags would have debug information name it. The last map wins. */
  static String mapped(Path directory, List<String> flags) {
    String name = directory.toString();
    String result = name;
    for (String flag : flags) {
      Matcher map = PREFIX_MAP.matcher(flag);
      if (map.matches() && name.startsWith(map.group(1))) {
        result = map.group(2) + name.substring(map.group(1).length());
      }
    }
    return result;
  }
}
