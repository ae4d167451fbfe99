package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Writes loops: over containers, and with counters that run up to the ends of arrays and past. */
final class Loops {
  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;
  private final Updates updates;

  Loops(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
    this.updates = new Updates(draft, scope);
  }

  boolean write(int room) {
    int lines = dice.between(Math.min(2, room), room);
    Optional<Place> container =
        expressions.place(
            p -> p.type() instanceof Type.Container || p.type() instanceof Type.Struct);
    boolean sure = container.filter(p -> p.type().isFull()).isPresent();
    Optional<Place> sequence =
        expressions.place(
            p ->
                p.type() instanceof Type.Row
                    || p.type() instanceof Type.Items
                    || p.type() == Scalar.TEXT);
    if (sequence.isPresent() && dice.percent(16)) {
      copyWindow(sequence.get());
      return write(room);
    } else if (dice.percent(7)) {
      workOnPoints();
      return write(room);
    } else if (dice.percent(5)) {
      walkChain();
      return write(room);
    } else if (dice.percent(10)) {
      chooseEachWay();
      return write(room);
    } else if (sequence.isPresent() && dice.percent(35)) {
      scan(sequence.get(), lines);
    } else if (dice.percent(12)) {
      Type element = draft.palette.someType();
      String literal = expressions.array(element, dice.between(1, 3), 1);
      loopOver(new Place(literal, new Type.Items(element), false), lines);
    } else if (dice.percent(10)) {
      loopOver(range(), lines);
    } else if (container.isPresent() && dice.percent(sure ? 50 : 25)) {
      loopOver(container.get(), lines);
    } else {
      countingLoop(count(), (inner, counter) -> new Statements(draft, inner).body(lines));
    }
    return true;
  }

  /** A range that has just been asked for, or that bytes may since have replaced. */
  private Place range() {
    String name = draft.name("v");
    int start = dice.between(-2, 3);
    String from = dice.percent(30) ? input("" + start) : "" + start;
    draft.line(
        "emit Range { start = %s, end = %d } to arrays get { value as %s }"
            .formatted(from, start + dice.between(0, 4), name));
    if (dice.percent(30)) {
      String bytes = draft.name("v");
      draft.line("emit FromText { value = \"ab\" } to bytes get { value as " + bytes + " }");
      draft.line(
          "if %s, %s = %s".formatted(input(dice.word("false", "false", "true")), name, bytes));
    }
    return new Place(name, new Type.Items(Scalar.WHOLE), false);
  }

  private void loopOver(Place container, int lines) {
    boolean sliced = container.type() instanceof Type.Row && dice.percent(15);
    String path = expressions.path(container);
    Type element = container.type() instanceof Type.Container c ? c.element() : Scalar.ANY;
    Type keys = container.type().keys();
    String key = draft.name("k");
    String value = draft.name("e");
    Scope inner = scope.inLoop(List.of());
    inner.see(new Place(value, element, dice.percent(25)));
    boolean keyed = dice.percent(75);
    if (keyed) {
      inner.see(new Place(key, keys, dice.percent(5)));
      inner.see(new Place(path + "[" + key + "]", element, container.writable()));
    }
    new Statements(draft, scope)
        .nested(
            "loop "
                + (keyed ? key + ", " : "")
                + value
                + " over "
                + path
                + (sliced ? expressions.range() : ""),
            inner,
            lines);
  }

  /**
   * Indexes an array or a text, at an offset from the counter, within the length that it had before
   * the loop; or, now and then, one place beyond either end. It may count from the far end.
   */
  private void scan(Place sequence, int lines) {
    String path = expressions.path(sequence);
    String size = lengthOf(path);
    int offset = dice.percent(60) ? 0 : dice.between(-2, 2);
    int first = -offset - (dice.percent(5) ? 1 : 0);
    int beyond = -offset + (dice.percent(10) ? 1 : 0);
    Type counts = sequence.type() instanceof Type.Row && offset == 0 ? Scalar.INDEX : Scalar.WHOLE;
    String limit = dice.percent(70) ? "≥ " + plus(size, beyond) : "> " + plus(size, beyond - 1);
    Count count =
        dice.percent(85)
            ? new Count("" + first, "1", limit, counts)
            : new Count(plus(size, beyond - 1), "(-1)", "< " + first, counts);
    String shift = dice.percent(25) ? input("" + -offset) : "";
    boolean mirrored = dice.percent(30);
    countingLoop(
        count,
        (inner, counter) -> {
          String index = shift.isEmpty() ? plus(counter, offset) : counter + " - " + shift;
          String element = path + "[" + (mirrored ? size + " - 1 - (" + index + ")" : index) + "]";
          Place place =
              sequence.type() instanceof Type.Container container
                  ? new Place(element, container.element(), sequence.writable())
                  : new Place(element, Scalar.TEXT, false);
          inner.see(place);
          boolean writes = place.writable() && dice.percent(65);
          if (writes) {
            new Updates(draft, inner).changeWithin(place);
          }
          if (!writes || dice.percent(60)) {
            new Statements(draft, inner).body(dice.below(lines));
          }
        });
  }

  /** Copies the first or the last few elements, in either order, and perhaps one past the end. */
  private void copyWindow(Place sequence) {
    String path = expressions.path(sequence);
    int width = dice.between(1, 3);
    int overhang = dice.percent(65) ? 1 : 0;
    boolean descends = dice.percent(60);
    int skip = descends ? width - 1 : 0;
    String from =
        input(
            dice.percent(50)
                ? "" + (skip - overhang)
                : plus(lengthOf(path), skip + overhang - width));
    String copy = updates.declare(Scalar.ANY, "[]").path();
    countingLoop(
        new Count("0", "1", "≥ " + input("" + width), Scalar.WHOLE),
        (inner, counter) -> {
          String index =
              descends
                  ? from + " - " + counter
                  : dice.word(from + " + " + counter, counter + " - (-" + from + ")");
          draft.line(copy + " += [" + path + "[" + index + "]]");
        });
    updates.print(copy);
  }

  /** Works on neighbours in a new array of numeric records, which is sure to be held inline. */
  private void workOnPoints() {
    var point =
        new Type.Struct(
            "",
            List.of(
                new Type.Field(draft.name("f"), Scalar.WHOLE),
                new Type.Field(draft.name("f"), Scalar.NUMBER)));
    int size = dice.between(3, 5);
    var points = new Place(draft.name("v"), new Type.Items(point), true);
    draft.line(points.path() + " = " + expressions.array(point, size, 0));
    countingLoop(
        new Count("1", "1", "≥ " + input("" + size), Scalar.WHOLE),
        (inner, counter) ->
            new RecordArrays(draft, inner)
                .work(
                    points.part("[" + counter + "]", point),
                    points.part("[" + counter + " - 1]", point),
                    point));
    updates.print(points.path());
    copyWindow(points);
  }

  /** Follows a linked list to its last node, and changes what that holds or a copy of it. */
  private void walkChain() {
    Type type = draft.palette.someType();
    String item = draft.name("f");
    String link = draft.name("f");
    String head = draft.name("v");
    draft.line(head + " = null");
    for (int i = dice.between(1, 3); i > 0; i--) {
      draft.line(
          "%s = { %s = %s, %s = %s }".formatted(head, item, expressions.of(type, 0), link, head));
    }

    String node = draft.name("v");
    String next = draft.name("v");
    draft.line(node + " = " + head);
    draft.block(
        "loop",
        () -> {
          draft.line(next + " = " + node + "." + link);
          draft.line("if " + next + " = null, break");
          draft.line(node + " = " + next);
        });
    var held = new Place(node + "." + item, type, true);
    Place changed = dice.percent(50) ? held : updates.declare(type, held.path());
    updates.changeWithin(changed);
    updates.print(dice.percent(50) ? changed.path() : changed.path() + " " + head);
  }

  /** Makes a few values in another way at each turn, and tests each. */
  private void chooseEachWay() {
    countingLoop(
        new Count("0", "1", "≥ " + input("" + Choices.MOST_WAYS), Scalar.WHOLE),
        (inner, counter) -> {
          for (int values = dice.between(1, 3); values > 0; values--) {
            Choices.inTurn(draft, inner, counter).write();
          }
        });
  }

  /** A variable that holds the length of an array or a text. */
  private String lengthOf(String path) {
    String size = draft.name("n");
    draft.line("emit Length { value = " + path + " } to core get { value as " + size + " }");
    return size;
  }

  private static String plus(String variable, int amount) {
    return amount == 0 ? variable : variable + (amount < 0 ? " - " : " + ") + Math.abs(amount);
  }

  /** How a counter runs: from {@code start}, by {@code step}, until it is {@code past}. */
  private record Count(String start, String step, String past, Type type) {}

  private Count count() {
    int size = draft.style.rowSize();
    int odd = draft.style.oddNumbers() > 0 ? 1 : 0;
    // A counter at 2^53 no longer moves, so that edge is approached in steps of two.
    long edge = expressions.literals().nearEdge() % (1L << 54) - size;
    String stride = Math.abs(edge) < 1L << 52 ? "1" : "2";
    return dice.<Count>choice()
        .or(
            10,
            () ->
                new Count(
                    "0", "1", dice.word("≥ " + size, "= " + size, "> " + (size - 1)), Scalar.INDEX))
        .or(4, () -> new Count("0", "1", "≥ " + limit(size), Scalar.INDEX))
        .or(3, () -> new Count("" + (size - 1), "(-1)", "< 0", Scalar.INDEX))
        .or(2, () -> new Count("0", "1", "> " + expressions.of(Scalar.INDEX, 0), Scalar.INDEX))
        .or(
            2,
            () ->
                new Count(
                    expressions.of(Scalar.INDEX, 0),
                    dice.word("1", "2"),
                    "≥ " + size,
                    Scalar.INDEX))
        .or(
            draft.style.oddIndices() > 0 ? 2 : 0,
            () -> new Count("0", "1", "> " + size, Scalar.INDEX))
        .or(3, () -> new Count("(-2)", "1", "≥ " + dice.between(3, 40), Scalar.WHOLE))
        .or(1, () -> new Count("0", "0.5", "> 2", Scalar.NUMBER))
        .or(
            3 * odd,
            () ->
                new Count(
                    Literals.signed(edge),
                    stride,
                    "≥ " + Literals.signed(edge + 2L * size),
                    Scalar.WHOLE))
        .get();
  }

  /** A variable that holds the row size, which the optimiser must not take for granted. */
  private String limit(int size) {
    return input(size + (dice.percent(draft.style.oddNumbers()) ? " - 0.5" : ""));
  }

  /** A variable whose value arrives at run time. */
  String input(String value) {
    String name = draft.name("n");
    draft.line(
        "emit Get { name = \"UNSET\", default = "
            + value
            + " } to env get { value as "
            + name
            + " }");
    return name;
  }

  /** A loop that calls each of the handlers. */
  void callInLoop(List<Signature> handlers) {
    countingLoop(
        count(),
        (inner, counter) -> {
          handlers.forEach(new HandlerCalls(draft, inner)::call);
          new Statements(draft, inner).body(1);
        });
  }

  /** A plain loop from {@code start} up to {@code limit}, which does not run if that is no more. */
  void upTo(String start, String limit, BiConsumer<Scope, String> body) {
    String counter = draft.name("i");
    String advance = counter + " += 1";
    Scope inner = scope.inLoop(List.of(advance));
    inner.see(new Place(counter, Scalar.WHOLE, false));
    String past = dice.percent(80) ? " ≥ " + limit : " > " + limit + " - 1";
    draft.line(counter + " = " + start);
    draft.block(
        "loop",
        () -> {
          draft.line("if " + counter + past + ", break");
          body.accept(inner, counter);
          draft.line(advance);
        });
  }

  private void countingLoop(Count count, BiConsumer<Scope, String> body) {
    String counter = draft.name("i");
    String advance = counter + " += " + count.step();
    Scope inner = scope.inLoop(List.of(advance));
    inner.see(new Place(counter, count.type(), false));
    String exit = "if " + counter + " " + count.past() + ", break";
    boolean testsFirst = dice.percent(85);
    Optional<String> capped =
        dice.percent(6) ? Optional.of(updates.declare(Scalar.ANY, "0").path()) : Optional.empty();
    draft.line(counter + " = " + count.start());
    draft.block(
        "loop",
        () -> {
          if (testsFirst) {
            draft.line(exit);
          }
          capped.ifPresent(updates::countUpToACap);
          body.accept(inner, counter);
          draft.line(advance);
          if (!testsFirst) {
            draft.line(exit);
          }
        });
    if (dice.percent(20)) {
      scope.introduce(counter, Scalar.NUMBER);
    }
  }
}
