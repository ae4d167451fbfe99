package codelang.compiler.profile;

import codelang.compiler.diagnostic.DiagnosticRenderer;
import codelang.compiler.resolve.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Where one run of a program spent its processor time. */
public final class Profile {
  /** Time with no Code on the stack: starting, ending, and the threads of modules. */
  private static final String RUNTIME = "(runtime)";

  private static final int ROWS = 10;
  private static final int WIDEST_SOURCE = 60;

  private final Map<String, Integer> stacks = new TreeMap<>();
  private final Map<String, Integer> self = new HashMap<>();
  private final Map<String, Integer> total = new HashMap<>();
  private final Map<Frames.Line, Integer> lines = new HashMap<>();
  private int count;

  /** The locations of an address are those of the functions inlined there, the innermost first. */
  public Profile(Program program, Samples samples, Map<Integer, List<Location>> locations) {
    var frames = new Frames(program);
    samples
        .stacks()
        .forEach(
            (addresses, times) -> {
              var path = new ArrayList<Location>();
              addresses.forEach(address -> path.addAll(locations.getOrDefault(address, List.of())));
              Collections.reverse(path);
              add(frames.of(path), times);
            });
  }

  private void add(Frames.Stack stack, int times) {
    List<String> handlers = stack.handlers().isEmpty() ? List.of(RUNTIME) : stack.handlers();
    count += times;
    stacks.merge(String.join(";", handlers), times, Integer::sum);
    self.merge(handlers.get(handlers.size() - 1), times, Integer::sum);
    Set.copyOf(handlers).forEach(handler -> total.merge(handler, times, Integer::sum));
    if (stack.line() != null) {
      lines.merge(stack.line(), times, Integer::sum);
    }
  }

  /** A line for each stack, as flame graph tools read them. */
  public String folded() {
    var text = new StringBuilder();
    stacks.forEach((stack, times) -> text.append(stack).append(' ').append(times).append('\n'));
    return text.toString();
  }

  /** The hottest handlers and lines, for a person. */
  public String summary() {
    if (count == 0) {
      return "profile: no samples; the program used too little processor time\n";
    }
    var text = new StringBuilder("profile: " + count + " samples\n\n  self   total  handler\n");
    total.keySet().stream()
        .sorted(
            Comparator.comparing((String handler) -> -self.getOrDefault(handler, 0))
                .thenComparing(handler -> -total.getOrDefault(handler, 0))
                .thenComparing(Comparator.naturalOrder()))
        .limit(ROWS)
        .forEach(
            handler ->
                text.append(share(self, handler))
                    .append(share(total, handler))
                    .append(handler)
                    .append('\n'));
    text.append("\n  self  line\n");
    List<Frames.Line> hottest =
        lines.keySet().stream()
            .sorted(
                Comparator.comparing((Frames.Line line) -> -lines.getOrDefault(line, 0))
                    .thenComparing(Profile::place))
            .limit(ROWS)
            .toList();
    int width = hottest.stream().mapToInt(line -> place(line).length()).max().orElse(0);
    for (Frames.Line line : hottest) {
      String place = place(line);
      text.append(share(lines, line)).append(place).append(" ".repeat(width - place.length() + 2));
      text.append(excerpt(line)).append('\n');
    }
    return DiagnosticRenderer.printable(text.toString());
  }

  private <K> String share(Map<K, Integer> samples, K key) {
    return String.format(Locale.ROOT, "%5.1f%%  ", 100.0 * samples.getOrDefault(key, 0) / count);
  }

  private static String place(Frames.Line line) {
    return line.file().displayPath() + ":" + line.number();
  }

  private static String excerpt(Frames.Line line) {
    String text = line.file().lineText(line.number()).strip();
    return text.codePointCount(0, text.length()) <= WIDEST_SOURCE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, WIDEST_SOURCE - 1)) + "…";
  }
}
