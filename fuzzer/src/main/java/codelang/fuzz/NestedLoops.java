package codelang.fuzz;

import static java.util.stream.Collectors.joining;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes loops within loops that update containers, which come to be shared before, between and
 * inside the loops. An inner loop often runs once or not at all, so whatever the optimiser does on
 * the way into it, or learns in its body, may not have happened.
 */
final class NestedLoops implements Scenario {
  private static final int MAX_DEPTH = 3;

  private final Draft draft;
  private final Dice dice;
  private final Store store;
  private final String handler;

  /** The percentage of choices that depart from the plainest loops, which are optimised most. */
  private final int variety;

  /** The handler's fields: a container that the caller keeps, and a count. */
  private final String lent;

  private final String trips;

  /** The paths of the containers. Most writes go to the first. */
  private final List<String> containers = new ArrayList<>();

  /** The variables that they are in. */
  private final List<String> holders = new ArrayList<>();

  private final String total;
  private final String log;
  private final String kept;

  NestedLoops(Draft draft) {
    this.draft = draft;
    this.dice = draft.dice;
    variety = dice.pick(List.of(0, 10, 30));
    store = Store.small(draft);
    handler = draft.name("Nest");
    lent = draft.name("p");
    trips = draft.name("p");
    total = draft.name("v");
    log = draft.name("v");
    kept = draft.name("v");
  }

  @Override
  public void definitions(Scope file) {
    if (dice.percent(variety)) {
      containers.add(store.build(file));
      holders.addAll(containers);
    }
    draft.block(
        "%s { %s, %s } =>".formatted(handler, lent, trips),
        () -> {
          Scope scope = file.inMain();
          for (int i = dice.between(2, 3) - containers.size(); i > 0; i--) {
            holders.add(addContainer(scope));
          }
          draft.line(total + " = 0");
          draft.line(log + " = \"\"");
          draft.line(kept + " = []");
          for (int nests = dice.between(2, 4); nests > 0; nests--) {
            if (dice.percent(25)) {
              share();
            }
            loop(scope, List.of());
            new Updates(draft, scope).print(String.join(" ", holders));
          }
          new Updates(draft, scope).print(total + " " + log + " " + kept);
        });
  }

  /** Puts a container in a variable, a field or an element, and gives the variable's name. */
  private String addContainer(Scope scope) {
    String value = dice.percent(20) ? lent : store.build(scope);
    if (!dice.percent(variety)) {
      containers.add(value);
      return value;
    }
    String holder = draft.name("v");
    String field = draft.name("f");
    boolean isRecord = dice.percent(60);
    draft.line(
        holder + " = " + (isRecord ? "{ " + field + " = " + value + " }" : "[" + value + "]"));
    containers.add(holder + (isRecord ? "." + field : "[0]"));
    return holder;
  }

  @Override
  public void main(Scope scope) {
    String own = store.build(scope);
    String count = draft.name("e");
    draft.block(
        "loop %s over [0, 1, %d]".formatted(count, store.size()),
        () ->
            draft.line(
                "emit %s { %s = %s, %s = %s } to this"
                    .formatted(handler, lent, own, trips, count)));
    new Updates(draft, scope).print(own);
  }

  /** {@code outer} are the counters of the enclosing loops. */
  private void loop(Scope scope, List<String> outer) {
    var loops = new Loops(draft, scope);
    String size = "" + store.size();
    if (outer.isEmpty()) {
      loops.upTo(
          "0",
          dice.percent(70) ? loops.input(size) : size,
          (inner, counter) -> body(inner, outer, counter));
      return;
    }
    String enclosing = dice.pickLate(outer);
    String limit =
        dice.<String>choice()
            .or(6, () -> trips)
            .or(2, () -> enclosing)
            .or(1, () -> loops.input(dice.word("0", "0", "1", size)))
            .or(2, () -> scripted(enclosing))
            .get();
    if (!store.keyed() && dice.percent(variety)) {
      String key = draft.name("k");
      Scope inner = scope.inLoop(List.of());
      inner.see(new Place(key, Scalar.WHOLE, false));
      draft.block(
          "loop %s, _ over %s[0, %s)".formatted(key, dice.pick(containers), limit),
          () -> body(inner, outer, key));
    } else {
      String start = dice.percent(variety) ? dice.word("1", enclosing, enclosing + " + 1") : "0";
      loops.upTo(start, limit, (inner, counter) -> body(inner, outer, counter));
    }
  }

  /** A count that differs from one turn of the enclosing loop to the next. */
  private String scripted(String turn) {
    String name = draft.name("n");
    String counts =
        Stream.generate(() -> dice.word("0", "0", "1", "" + store.size()))
            .limit(store.size())
            .collect(joining(", ", "[", "]"));
    draft.line("%s = %s[%s]".formatted(name, counts, turn));
    return name;
  }

  private void body(Scope scope, List<String> outer, String counter) {
    List<String> counters = Stream.concat(outer.stream(), Stream.of(counter)).toList();
    boolean nests = outer.isEmpty() || (counters.size() < MAX_DEPTH && dice.percent(variety));
    var steps = new ArrayList<Runnable>();
    if (!nests || dice.percent(90)) {
      steps.add(
          () -> {
            write(scope, counters);
            if (nests && !dice.percent(variety)) {
              survey();
            }
          });
    }
    if (dice.percent(nests ? 90 : variety)) {
      steps.add(this::share);
    }
    if (nests) {
      steps.add(() -> loop(scope, counters));
    }
    while (dice.percent(10 + variety)) {
      steps.add(() -> anyStep(scope, counters));
    }
    while (!steps.isEmpty()) {
      steps.remove(dice.below(steps.size())).run();
    }
  }

  private void anyStep(Scope scope, List<String> counters) {
    String sometimes = "if " + dice.pick(counters) + dice.word(" = 0", " = 1", " > 0");
    switch (dice.below(10)) {
      case 0, 1 -> write(scope, counters);
      case 2 -> draft.block(sometimes, this::share);
      case 3 -> draft.block(sometimes, () -> write(scope.inBlock(), counters));
      case 4 -> {
        if (counters.size() < MAX_DEPTH) {
          loop(scope, counters);
        }
      }
      case 5 -> new Statements(draft, scope).jump();
      case 6 -> share();
      default -> read(container(), counters);
    }
  }

  private void read(String container, List<String> counters) {
    String entry = store.entry(container, position(counters)).path();
    draft.line(store.element().isNumeric() ? total + " += " + entry : kept + " += [" + entry + "]");
  }

  /**
   * Reads all of every container, and keeps none. Otherwise a write to a version that the next turn
   * replaces would be dead, and one that went astray would not be seen.
   */
  private void survey() {
    if (store.element().isNumeric() && dice.percent(60)) {
      for (String container : containers) {
        draft.line(
            IntStream.range(0, store.size())
                .mapToObj(position -> store.entry(container, "" + position).path())
                .collect(joining(" + ", total + " += ", "")));
      }
    } else {
      draft.line(log + " += \"$" + String.join("$", holders) + "\"");
    }
  }

  private void write(Scope scope, List<String> counters) {
    store.change(scope, container(), position(counters));
  }

  private String container() {
    return dice.percent(variety) ? dice.pick(containers) : containers.get(0);
  }

  private String position(List<String> counters) {
    String own = counters.get(counters.size() - 1);
    return dice.percent(10 + variety)
        ? dice.word("0", dice.pick(counters), store.size() - 1 + " - " + own)
        : own;
  }

  /** Gives a container a second holder, or puts one that has two in its place. */
  private void share() {
    String one = container();
    String other = dice.pick(containers.subList(1, containers.size()));
    switch (dice.below(8)) {
      case 0, 1, 2 -> draft.line(one + " = " + other);
      case 3, 4, 5 -> draft.line(other + " = " + one);
      case 6 -> draft.line(kept + " += [" + one + "]");
      default -> {
        String saved = draft.name("v");
        draft.line(saved + " = " + one);
        draft.line(one + " = " + other);
        draft.line(other + " = " + saved);
      }
    }
  }
}
