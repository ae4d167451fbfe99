package codelang.fuzz;

import static java.util.stream.Collectors.joining;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes a queue as an application keeps one: records in an Array that refer to each other by
 * index, with a list of the free ones. Their counters are small whole numbers, until one is not.
 *
 * <p>The operations are templates, in which a word in capitals stands for a path, a field or a
 * value of this program, and TEMP and a digit for a new variable.
 */
final class IndexedLists implements Scenario {
  /** Leaves the index of a fresh record in TEMP0. */
  private static final String ALLOCATE =
      """
      TEMP0 = FREE
      if TEMP0 IS_NODE
          FREE = POOL[TEMP0].NEXT
          POOL[TEMP0].NEXT = END
      if TEMP0 IS_END
          emit Length { value = POOL } to core get { value as TEMP1 }
          TEMP0 = TEMP1
          POOL += RECORD
      """;

  private static final String ENQUEUE =
      ALLOCATE
          + """
          if TAIL IS_NODE, POOL[TAIL].NEXT = TEMP0
          if HEAD IS_END, HEAD = TEMP0
          TAIL = TEMP0
          """;

  private static final List<String> RELINKINGS =
      List.of(
          ALLOCATE
              + """
              POOL[TEMP0].NEXT = HEAD
              if HEAD IS_END, TAIL = TEMP0
              HEAD = TEMP0
              """,
          """
          TEMP0 = HEAD
          if TEMP0 IS_NODE
              HEAD = POOL[TEMP0].NEXT
              if HEAD IS_END, TAIL = END
              TOTAL += POOL[TEMP0].COUNT
              POOL[TEMP0].NEXT = FREE
              FREE = TEMP0
          """,
          """
          if HEAD ≠ TAIL
              TEMP0 = POOL[HEAD]
              POOL[TAIL].NEXT = HEAD
              TAIL = HEAD
              HEAD = TEMP0.NEXT
              POOL[TAIL] = TEMP0 + { NEXT = END }
          """,
          """
          if HEAD ≠ TAIL
              TEMP0 = POOL[HEAD].NEXT
              POOL[HEAD].NEXT = POOL[POOL[HEAD].NEXT].NEXT
              if TEMP0 = TAIL, TAIL = HEAD
              POOL[TEMP0].NEXT = FREE
              FREE = TEMP0
          """,
          """
          TEMP0 = END
          TAIL = HEAD
          loop
              if HEAD IS_END, break
              TEMP1 = POOL[HEAD].NEXT
              POOL[HEAD].NEXT = TEMP0
              TEMP0 = HEAD
              HEAD = TEMP1
          HEAD = TEMP0
          """,
          """
          if TAIL = 0, TAIL = TAIL * (-1)
          if HEAD IS_NODE and POOL[HEAD].NEXT = 0, POOL[HEAD].NEXT = (-0)
          """);

  /** Where the queue is kept, and so how a handler reaches it. */
  private enum Home {
    LOCAL_VARIABLES,
    SHARED_VARIABLES,
    SHARED_RECORD,
    /** A record that is sent to each handler, and comes back in its answer. */
    PASSED_RECORD
  }

  /** Its lines are written in a handler of this class, or in the main loop if that is empty. */
  private record Operation(String handler, Consumer<Scope> lines) {}

  private final Draft draft;
  private final Dice dice;
  private final Home home;
  private final boolean endsInNull;
  private final String state;
  private final String next;
  private final String count;
  private final String done;
  private final String helper;

  /** The names of POOL, HEAD, TAIL, FREE and TOTAL, as variables or as fields of the state. */
  private final List<String> roots;

  /** What a record has besides its link and its counter. */
  private final Type.Field cargo;

  private final List<Operation> operations = new ArrayList<>();

  IndexedLists(Draft draft) {
    this.draft = draft;
    this.dice = draft.dice;
    home = dice.pick(List.of(Home.values()));
    endsInNull = dice.percent(50);
    state = draft.name("v");
    next = draft.name("f");
    count = draft.name("f");
    done = draft.name("Done");
    helper = draft.name("Help");
    roots = Stream.generate(() -> draft.name(isRecord() ? "f" : "v")).limit(5).toList();
    Palette palette = draft.palette;
    Type counters = palette.record(Scalar.WHOLE, Scalar.WHOLE);
    cargo =
        new Type.Field(
            draft.name("f"),
            dice.<Type>choice()
                .or(4, () -> Scalar.WHOLE)
                .or(2, () -> dice.pick(List.of(Scalar.NUMBER, Scalar.BOOLEAN, Scalar.WORD)))
                .or(2, () -> counters)
                .or(1, () -> palette.record(counters, new Type.Items(Scalar.WHOLE)))
                .or(1, () -> new Type.Row(Scalar.WHOLE))
                .get());
    add(scope -> write(scope, ENQUEUE));
    for (int i = dice.between(1, 3); i > 0; i--) {
      add(scope -> write(scope, dice.pick(RELINKINGS)));
    }
    add(this::walk);
    add(this::visitAnEnd);
  }

  private void add(Consumer<Scope> lines) {
    boolean called = home != Home.LOCAL_VARIABLES && dice.percent(65);
    operations.add(new Operation(called ? draft.name("Do") : "", lines));
  }

  private boolean isRecord() {
    return home == Home.SHARED_RECORD || home == Home.PASSED_RECORD;
  }

  private boolean isShared() {
    return home == Home.SHARED_VARIABLES || home == Home.SHARED_RECORD;
  }

  @Override
  public void definitions(Scope file) {
    if (isShared()) {
      declareState(file);
    }
    helper(file.inMain());
    for (Operation operation : operations) {
      if (!operation.handler().isEmpty()) {
        handler(file.inMain(), operation);
      }
    }
  }

  private void declareState(Scope scope) {
    List<String> values = List.of("[]", "END", "END", "END", "0");
    var entries = new ArrayList<String>();
    for (int i = 0; i < roots.size(); i++) {
      entries.add(roots.get(i) + " = " + values.get(i));
    }
    write(
        scope,
        isRecord()
            ? state + " = { " + String.join(", ", entries) + " }"
            : String.join("\n", entries));
  }

  /** A handler to call between two updates. It may read or change the queue, if it can see that. */
  private void helper(Scope scope) {
    draft.block(
        helper + " { at } =>",
        () -> {
          if (isShared() && dice.percent(70)) {
            write(
                scope,
                dice.word(
                    "TOTAL += POOL[at].COUNT",
                    "POOL[at].COUNT += 1",
                    "POOL[HEAD].COUNT = POOL[at].COUNT",
                    "TEMP0 = POOL[at]\nemit Print { value = \"$TEMP0\" } to term"));
          }
          draft.line("return " + done + " { step = at + " + step(scope) + " }");
        });
  }

  private void handler(Scope scope, Operation operation) {
    scope.see(new Place("turn", Scalar.WHOLE, false));
    // The state's own name, which the main part introduces only further down.
    String passed = home == Home.PASSED_RECORD ? state + ", " : "";
    draft.block(
        "%s { %sturn } =>".formatted(operation.handler(), passed),
        () -> {
          operation.lines().accept(scope);
          if (home == Home.PASSED_RECORD) {
            draft.line("return %s { %2$s = %2$s }".formatted(done, state));
          }
        });
  }

  @Override
  public void main(Scope scope) {
    if (!isShared()) {
      declareState(scope);
    }
    String kept = draft.name("v");
    draft.line(kept + " = null");
    String turn = draft.name("k");
    String chosen = draft.name("e");
    String script =
        Stream.generate(() -> "" + (dice.percent(20) ? 0 : dice.below(operations.size())))
            .limit(dice.between(15, 50))
            .collect(joining(", ", "[0, 0, ", "]"));
    Scope body = scope.inLoop(List.of());
    body.see(new Place(turn, Scalar.WHOLE, false));
    draft.block(
        "loop %s, %s over %s".formatted(turn, chosen, script),
        () -> {
          for (int i = 0; i < operations.size(); i++) {
            Operation operation = operations.get(i);
            draft.block("if " + chosen + " = " + i, () -> run(body.inBlock(), operation, turn));
          }
          if (dice.percent(50)) {
            String odd = new Expressions(draft, body).literals().oddNumber();
            write(
                body,
                "if %s = %d and HEAD IS_NODE, POOL[HEAD].COUNT %s %s"
                    .formatted(turn, dice.between(2, 14), dice.word("=", "+="), odd));
          }
          if (dice.percent(40)) {
            String snapshot = dice.word("POOL", "POOL[0]");
            write(body, "if %s = %d, %s = %s".formatted(chosen, dice.below(3), kept, snapshot));
          }
        });
    new Updates(draft, scope).print(kept + " " + (isRecord() ? state : String.join(" ", roots)));
  }

  private void run(Scope scope, Operation operation, String turn) {
    if (operation.handler().isEmpty()) {
      operation.lines().accept(scope);
    } else if (home == Home.PASSED_RECORD) {
      String answer = draft.name("r");
      draft.line(
          "emit %s { %2$s = %2$s, turn = %3$s } to this get %4$s"
              .formatted(operation.handler(), state, turn, answer));
      draft.line("if %1$s ∈ %2$s, %3$s = %1$s.%3$s".formatted(answer, done, state));
    } else {
      draft.line("emit %s { turn = %s } to this".formatted(operation.handler(), turn));
    }
  }

  private void walk(Scope scope) {
    String at = draft.name("v");
    write(scope, at + " = HEAD");
    draft.block(
        "loop",
        () -> {
          write(scope, "if " + at + " IS_END, break");
          update(scope.inBlock(), at);
          write(scope, "%1$s = POOL[%1$s].NEXT".formatted(at));
        });
  }

  private void visitAnEnd(Scope scope) {
    draft.block(
        expand(scope, "if HEAD ≠ TAIL"),
        () -> update(scope.inBlock(), dice.word("HEAD", "TAIL", "POOL[HEAD].NEXT")));
  }

  /** Updates one record several times in a row, perhaps with calls between. */
  private void update(Scope scope, String index) {
    String record = "POOL[" + index + "]";
    String counter = record + ".COUNT";
    var load = new Place(expand(scope, record + "." + cargo.name()), cargo.type(), true);
    for (int i = dice.between(2, 4); i > 0; i--) {
      switch (dice.below(9)) {
        case 0, 1 -> write(scope, counter + " += " + step(scope));
        case 2 -> write(scope, counter + " = " + counter + scaling());
        case 3 -> write(scope, "TOTAL += " + counter);
        case 4, 5 ->
            write(
                scope,
                """
                %1$s += 1
                emit %2$s { at = %3$s } to this get TEMP0
                %1$s += TEMP0.step
                """
                    .formatted(counter, helper, index));
        default -> new Updates(draft, scope).changeWithin(load);
      }
    }
  }

  private String step(Scope scope) {
    return dice.percent(80)
        ? dice.word("1", "1", "(-1)", new Expressions(draft, scope).of(Scalar.WHOLE, 0))
        : dice.word("0.5", "1073741824", "(-1073741824)", "2251799813685249");
  }

  /** What takes a small whole number to -0, to a fraction, or in time past 2^31 and 2^53. */
  private String scaling() {
    return dice.word(" * (-1)", " * 0", " / 2", " * 2 + 1", " * 1000 + 1", " * 65537 - 1", " - 1");
  }

  private void write(Scope scope, String template) {
    expand(scope, template).lines().forEach(draft::line);
  }

  private String expand(Scope scope, String template) {
    String text = template;
    if (text.contains("RECORD")) {
      var expressions = new Expressions(draft, scope);
      text =
          text.replace(
              "RECORD",
              "{ COUNT = %s, NEXT = END, %s = %s }"
                  .formatted(
                      expressions.literals().startOfASum(),
                      cargo.name(),
                      expressions.fresh(cargo.type(), 0)));
    }
    for (String temporary : List.of("TEMP0", "TEMP1")) {
      text = text.contains(temporary) ? text.replace(temporary, draft.name("v")) : text;
    }
    List<String> words = List.of("POOL", "HEAD", "TAIL", "FREE", "TOTAL");
    for (int i = 0; i < words.size(); i++) {
      text = text.replace(words.get(i), (isRecord() ? state + "." : "") + roots.get(i));
    }
    return text.replace("IS_END", endsInNull ? "= null" : dice.word("= END", "< 0"))
        .replace("IS_NODE", endsInNull ? "≠ null" : dice.word("≠ END", "≥ 0"))
        .replace("END", endsInNull ? "null" : "(-1)")
        .replace("NEXT", next)
        .replace("COUNT", count);
  }
}
