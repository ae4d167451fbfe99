package codelang.compiler.coverage;

import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** How often each statement and handler of one file started, and what follows from that. */
final class FileCounts {
  private record Place(int line, int column) {
    static final Comparator<Place> ORDER =
        Comparator.comparingInt(Place::line).thenComparingInt(Place::column);

    static Place of(Span span) {
      return new Place(span.line(), span.column());
    }
  }

  private final String name;
  private final SortedMap<Place, Long> counts = new TreeMap<>(Place.ORDER);
  private final SortedMap<Place, String> handlers = new TreeMap<>(Place.ORDER);

  /** The first statement in the body of each {@code if}. */
  private final SortedMap<Place, Place> bodies = new TreeMap<>(Place.ORDER);

  FileCounts(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  void declare(Span statement) {
    counts.putIfAbsent(Place.of(statement), 0L);
  }

  void declareHandler(String className, Span header) {
    declare(header);
    handlers.put(Place.of(header), className);
  }

  void declareBranch(Span header, Span first) {
    bodies.put(Place.of(header), Place.of(first));
  }

  void add(int line, int column, long count) {
    counts.computeIfPresent(new Place(line, column), (place, sum) -> sum + count);
  }

  Share lines() {
    return Share.of(lineCounts().values());
  }

  Share branches() {
    var all = new ArrayList<Long>();
    bodies.forEach((header, first) -> all.addAll(ways(header, first)));
    return Share.of(all);
  }

  /** A line ran as often as the statement on it that ran most. */
  private SortedMap<Integer, Long> lineCounts() {
    var lines = new TreeMap<Integer, Long>();
    counts.forEach((place, count) -> lines.merge(place.line(), count, Math::max));
    return lines;
  }

  /** How often an {@code if} ran its body, and how often it did not. */
  private List<Long> ways(Place header, Place first) {
    return List.of(count(first), count(header) - count(first));
  }

  private long count(Place place) {
    return counts.getOrDefault(place, 0L);
  }

  /** The lines of this file's record, between its name and its end. */
  String lcov() {
    var text = new StringBuilder();
    handlers.forEach((place, handler) -> text.append("FN:" + place.line() + "," + handler + "\n"));
    handlers.forEach(
        (place, handler) -> text.append("FNDA:" + count(place) + "," + handler + "\n"));
    totals(text, "FN", Share.of(handlers.keySet().stream().map(this::count).toList()));
    for (Map.Entry<Place, Place> branch : bodies.entrySet()) {
      Place header = branch.getKey();
      int block = bodies.subMap(new Place(header.line(), 0), header).size();
      List<Long> ways = ways(header, branch.getValue());
      for (int way = 0; way < ways.size(); way++) {
        String taken = count(header) == 0 ? "-" : "" + ways.get(way);
        text.append("BRDA:" + header.line() + "," + block + "," + way + "," + taken + "\n");
      }
    }
    totals(text, "BR", branches());
    lineCounts().forEach((line, count) -> text.append("DA:" + line + "," + count + "\n"));
    totals(text, "L", lines());
    return text.toString();
  }

  private static void totals(StringBuilder text, String kind, Share share) {
    text.append(kind + "F:" + share.all() + "\n" + kind + "H:" + share.reached() + "\n");
  }
}
