package codelang.compiler.driver;

import codelang.compiler.profile.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks {@code addr2line} which lines the addresses in an executable come from. */
public final class Symboliser {
  private static final Pattern PLACE =
      Pattern.compile("(.*):(\\d+|\\?)(?: \\(discriminator \\d+\\))?");

  private final Environment environment;
  private final Toolchain tools;

  /** Fails at once if there is no such tool, and not after a long run. */
  Symboliser(Environment environment, Toolchain tools) throws IOException {
    this.environment = environment;
    this.tools = tools;
    tools.query(Tool.ADDR2LINE, List.of("--version"));
  }

  /** For each address, the locations from the innermost inlined function outwards. */
  public Map<Integer, List<Location>> locate(Path executable, Collection<Integer> addresses)
      throws IOException {
    var locations = new HashMap<Integer, List<Location>>();
    if (addresses.isEmpty()) {
      return locations;
    }
    // There may be more of them than a command line holds.
    Path list = executable.resolveSibling("addresses");
    Files.write(
        list, addresses.stream().map(address -> "0x" + Integer.toHexString(address)).toList());
    Toolchain.Result result =
        tools.query(
            Tool.ADDR2LINE, List.of("-a", "-f", "-i", "-e", executable.toString(), "@" + list));
    if (result.failed()) {
      tools.accept(Tool.ADDR2LINE, result);
    }
    List<Location> current = new ArrayList<>();
    for (Iterator<String> lines = Toolchain.decode(result.output()).lines().iterator();
        lines.hasNext(); ) {
      String first = lines.next();
      if (first.startsWith("0x")) {
        current = new ArrayList<>();
        locations.put(Integer.parseUnsignedInt(first.substring(2), 16), current);
      } else if (lines.hasNext()) {
        current.add(location(first, lines.next()));
      }
    }
    return locations;
  }

  private Location location(String function, String place) {
    Matcher parts = PLACE.matcher(place);
    return parts.matches() && !parts.group(2).equals("?")
        ? new Location(
            function,
            environment.resolve(parts.group(1)).normalize(),
            Integer.parseInt(parts.group(2)))
        : new Location(function, Path.of(""), 0);
  }
}
