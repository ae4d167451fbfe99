package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;
import java.util.Optional;

/** Writes the bodies of a program: chooses each statement, and writes the branches and jumps. */
final class Statements {
  private static final int MAX_NESTING = 3;

  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;
  private final Updates updates;

  Statements(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
    this.updates = new Updates(draft, scope);
  }

  /** Writes statements until they fill {@code lines} lines. */
  void fill(int lines) {
    int end = draft.lineCount() + lines;
    while (draft.lineCount() < end) {
      statement(end - draft.lineCount());
    }
  }

  /** Fills a body, and sees that the variables it introduces are not all dead. */
  void body(int lines) {
    fill(Math.max(1, lines));
    for (Place variable : scope.introduced()) {
      if (!draft.mentionsAgain(variable.path()) || dice.percent(40)) {
        updates.consume(variable);
      }
    }
  }

  /** Writes one statement or idiom, or nothing if the scope lacks what the chosen one needs. */
  private boolean statement(int room) {
    int nests = room > 1 && scope.nesting() < MAX_NESTING ? 1 : 0;
    int shallow = scope.nesting() <= MAX_NESTING ? 1 : 0;
    int looping = Math.min(1, scope.loops());
    int odd = draft.style.oddNumbers() + draft.style.oddKinds() > 0 ? 1 : 0;
    int state = draft.style.theme() == Style.Theme.STATE ? 1 : 0;
    int collections = draft.style.theme() == Style.Theme.COLLECTIONS ? 1 : 0;
    return dice.<Boolean>choice()
        .or(14, updates::update)
        .or(12, updates::updatePart)
        .or(60 * state, updates::updateDeep)
        .or(6 + 20 * state + 90 * collections, new LinearIdioms(draft, scope)::write)
        .or(4, updates::declare)
        .or(3 + 8 * looping * odd, updates::multiply)
        .or(5, updates::alias)
        .or(4, updates::takeAndPutBack)
        .or(2, updates::swap)
        .or(8 * looping, updates::tally)
        .or(6 + 14 * state, updates::burst)
        .or(5, updates::splice)
        .or(3 + 6 * collections, updates::replaceElement)
        .or(2, updates::pushAndPop)
        .or(6, updates::group)
        .or(2 + 40 * state, updates::overwriteVariant)
        .or(draft.style.oddShapes() > 0 ? 3 : 0, updates::reclassify)
        .or(8 * looping * odd, updates::surprise)
        .or(10, new LibraryCalls(draft, scope)::call)
        .or(3 * looping, new LibraryCalls(draft, scope)::seldomDivide)
        .or(3 * looping, new LibraryCalls(draft, scope)::keepAnswer)
        .or(10, new HandlerCalls(draft, scope)::call)
        .or(12 * looping, new Choices(draft, scope)::write)
        .or((state == 1 ? 20 : 60) * looping, new RecordArrays(draft, scope)::write)
        .or(6 * nests, () -> branch(room))
        .or(10 * nests + 40 * state * shallow, () -> narrow(room))
        .or(
            draft.style.loops() ? (looping == 0 ? 40 : 9) * nests : 0,
            () -> new Loops(draft, scope).write(room))
        .or(3 * looping, this::jump)
        .or(4, this::leave)
        .get();
  }

  void nested(String header, Scope inner, int lines) {
    draft.block(header, () -> new Statements(draft, inner).body(lines));
  }

  private boolean branch(int room) {
    nested(
        "if " + expressions.condition(dice.between(1, 2)),
        scope.inBlock(),
        dice.below(Math.min(room, 3)));
    return true;
  }

  /** Tests what a value is, and works on it as that. */
  private boolean narrow(int room) {
    Optional<Place> found =
        expressions.place(
            p ->
                p.type() == Scalar.ANY
                    || !(p.type() instanceof Scalar
                        || p.type() instanceof Type.Struct
                        || p.type() instanceof Type.Constant));
    if (found.isEmpty() || (found.get().type().isFull() && dice.percent(70))) {
      return false;
    }
    Place place = found.get();
    String path =
        place.type() instanceof Type.Container
            ? expressions.lookup(place)
            : expressions.path(place);
    String test = " ≠ null";
    Type known;
    if (place.type() instanceof Type.Container container) {
      known = container.element();
    } else if (place.type() instanceof Type.Maybe maybe) {
      known = maybe.present();
    } else if (place.type() instanceof Type.Tagged tagged) {
      Type.Struct chosen = dice.pick(tagged.cases());
      known = chosen;
      test = Type.Tagged.test(chosen);
    } else {
      known =
          dice.pick(
              place.type() instanceof Type.Either either
                  ? either.options()
                  : List.of(Scalar.NUMBER, Scalar.TEXT, new Type.Items(Scalar.ANY)));
      test = " ∈ " + known.kind();
    }
    var narrowed = new Place(path, known, place.writable());
    Scope inner = scope.inBlock();
    inner.see(narrowed);
    draft.block(
        "if " + path + test,
        () -> {
          if (dice.percent(30)) {
            new Updates(draft, inner).readWithin(narrowed);
          } else if (narrowed.writable() && dice.percent(50)) {
            new Updates(draft, inner).changeWithin(narrowed);
          } else {
            new Statements(draft, inner).body(dice.below(Math.min(room, 3)));
          }
        });
    return true;
  }

  /** Leaves a loop or one turn of it, now and then. */
  boolean jump() {
    draft.block(
        "if " + expressions.rarely(),
        () -> {
          if (dice.percent(50)) {
            draft.line("break");
          } else {
            scope.beforeContinue().forEach(draft::line);
            draft.line("continue");
          }
        });
    return true;
  }

  /** Ends a handler early, with an answer or a failure. */
  boolean leave() {
    if (scope.handler().isEmpty()) {
      return false;
    }
    String answer =
        dice.<String>choice()
            .or(6, () -> expressions.fresh(scope.handler().orElseThrow().answer(), 0))
            .or(3, () -> draft.name("Declined"))
            .or(1, expressions::oddValue)
            .get();
    draft.line(
        dice.percent(60)
            ? "if " + expressions.rarely() + ", return " + answer
            : "assert not " + expressions.rarely());
    return true;
  }
}
