package codelang.loader;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The global symbols that an archive or an object file defines, as {@code nm} lists them. */
public final class SymbolTable {
  /**
   * A line of {@code nm -P}: name, type, then perhaps value and size. Types U, v and w are
   * undefined. A member's heading, whatever it is called, ends in a colon and cannot match.
   */
  private static final Pattern DEFINITION =
      Pattern.compile("(\\S+) [A-TV-Zi-u](?: +[-0-9a-fA-F]+){0,2} *");

  private final SortedSet<String> defined = new TreeSet<>();

  /** Reads {@code nm -gP}'s output. */
  SymbolTable(String listing) {
    for (String line : listing.lines().toList()) {
      Matcher definition = DEFINITION.matcher(line);
      if (definition.matches()) {
        defined.add(definition.group(1));
      }
    }
  }

  /** Runs {@code nm} on a file with an absolute path. */
  public static SymbolTable read(SearchSettings settings, Path file) throws LinkException {
    List<String> nm = settings.nm();
    var command = new ArrayList<>(nm);
    command.addAll(List.of("-gP", file.toString()));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.directory(settings.workingDirectory().toFile());
    builder.environment().clear();
    builder.environment().putAll(settings.environment());
    builder.environment().put("LC_ALL", "C");
    String refusal = "cannot read symbols of '" + file + "': ";
    try {
      Process process = settings.spawner().start(builder);
      process.getOutputStream().close();
      var output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      int status = process.waitFor();
      if (status != 0) {
        throw new LinkException(
            refusal + (output.isBlank() ? nm.get(0) + " exited with " + status : output.strip()));
      }
      return new SymbolTable(output);
    } catch (IOException e) {
      throw new LinkException(refusal + "cannot run '" + nm.get(0) + "' (set NM to change it)", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LinkException(refusal + "interrupted", e);
    }
  }

  /** Returns the one prefix that the entry points of {@code archive} have, or refuses it. */
  String prefix(Path archive) throws LinkException {
    String suffix = ModuleExport.DISPATCH.symbol("");
    List<String> dispatchers =
        defined.stream().filter(name -> name.endsWith(suffix) && !name.equals(suffix)).toList();
    String refusal = "cannot link '" + archive + "': ";
    if (dispatchers.isEmpty()) {
      throw new LinkException(
          refusal
              + "no symbol ending in '"
              + suffix
              + "' found — an archive names its entry points '<prefix>_code_module_*'");
    }
    if (dispatchers.size() > 1) {
      throw new LinkException(
          refusal
              + "more than one symbol ends in '"
              + suffix
              + "' ("
              + String.join(", ", dispatchers)
              + ") — an archive holds one module");
    }
    String dispatcher = dispatchers.get(0);
    String prefix = dispatcher.substring(0, dispatcher.length() - suffix.length());
    if (!prefix.matches("[A-Za-z_][A-Za-z0-9_]*")) {
      throw new LinkException(refusal + "its prefix '" + prefix + "' is not a C identifier");
    }
    String version = ModuleExport.ABI_VERSION.symbol(prefix);
    if (!defined.contains(version)) {
      throw new LinkException(refusal + "missing '" + version + "' — every module defines it");
    }
    return prefix;
  }

  /** Returns the entry points that are defined under {@code prefix}. */
  public Set<ModuleExport> exports(String prefix) {
    Set<ModuleExport> exports = EnumSet.allOf(ModuleExport.class);
    exports.removeIf(export -> !defined.contains(export.symbol(prefix)));
    return exports;
  }
}
