package codelang.fuzz;

import static java.util.stream.Collectors.joining;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Writes the statements of a file in edition 1, for what only that edition can say: variables that
 * hide others, bare scopes, loops with {@code get}, exports, and the use of the linking file's
 * variables.
 */
final class EditionOne {
  private static final int MAX_NESTING = 2;

  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;

  EditionOne(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
  }

  /** Writes a whole file, and gives its exports. */
  List<Type.Field> file(List<Signature> handlers, String reporter) {
    var exports = new ArrayList<Type.Field>();
    for (Type type : List.of(draft.palette.mainType(), draft.palette.someType())) {
      boolean exported = dice.percent(65);
      Place variable = let(exported ? "export let " : "let ", type, expressions.of(type, 0));
      if (exported) {
        exports.add(new Type.Field(variable.path(), type));
      }
    }
    handlers.forEach(this::handler);
    draft.bracedBlock(reporter + " =>", () -> print(scope.introduced()));
    fill(dice.below(3));
    return exports;
  }

  private void handler(Signature signature) {
    Scope body = scope.inHandler(signature);
    var inner = new EditionOne(draft, body);
    draft.bracedBlock(
        signature.bindIn(body, draft.style.recursive()),
        () -> {
          inner.fill(dice.between(1, 4));
          draft.line("return " + inner.expressions.of(signature.answer()));
        });
  }

  private void fill(int statements) {
    for (int written = 0; written < statements; ) {
      int nests = scope.nesting() < MAX_NESTING ? 1 : 0;
      boolean wrote =
          dice.<Boolean>choice()
              .or(8, this::assign)
              .or(scope.isBody() ? 4 : 0, this::hide)
              .or(2, this::declare)
              .or(2 * nests, () -> nested("", scope.inBlock()))
              .or(3 * nests, () -> nested("if " + expressions.condition(1), scope.inBlock()))
              .or(5 * nests, this::collect)
              .or(3 * nests, this::count)
              .or(scope.handler().isPresent() ? 5 : 0, this::call)
              .get();
      written += wrote ? 1 : 0;
    }
  }

  private boolean nested(String header, Scope inner) {
    draft.bracedBlock(header, () -> new EditionOne(draft, inner).fill(dice.between(1, 2)));
    return true;
  }

  private Place let(String keywords, Type type, String value) {
    String name = draft.name("v");
    draft.line(keywords + name + " = " + value);
    return scope.introduce(name, type);
  }

  private boolean declare() {
    Type type = draft.palette.someType();
    let("let ", type, expressions.of(type));
    return true;
  }

  private Optional<Place> variable() {
    return expressions.place(place -> place.writable() && place.steps() == 0);
  }

  private boolean assign() {
    Optional<Place> target = variable();
    target.ifPresent(
        place ->
            draft.line(
                place.path()
                    + expressions
                        .addend(place.type())
                        .filter(addend -> dice.percent(60))
                        .map(addend -> " += " + addend)
                        .orElseGet(() -> " = " + expressions.fresh(place.type(), 1))));
    return target.isPresent();
  }

  /** Declares a visible name again, with the same type. */
  private boolean hide() {
    Optional<Place> hidden = variable();
    hidden.ifPresent(
        place -> draft.line("let " + place.path() + " = " + expressions.of(place.type(), 1)));
    return hidden.isPresent() && assign();
  }

  /** A loop over a container that gathers a list. */
  private boolean collect() {
    Optional<Place> container = expressions.place(place -> place.type() instanceof Type.Container);
    container.ifPresent(
        place -> {
          Type element = ((Type.Container) place.type()).element();
          String key = draft.name("k");
          String value = draft.name("e");
          String list = draft.name("v");
          Scope body = scope.inLoop(List.of());
          body.see(new Place(key, place.type().keys(), false));
          body.see(new Place(value, element, true));
          var inner = new EditionOne(draft, body);
          draft.bracedBlock(
              "loop %s, %s over %s get %s = []"
                  .formatted(key, value, expressions.path(place), list),
              () -> {
                inner.fill(dice.below(2));
                draft.line(list + " += " + inner.expressions.addition(element));
              });
          print(List.of(scope.introduce(list, new Type.Items(element))));
        });
    return container.isPresent();
  }

  /** A loop whose counter is its {@code get}. */
  private boolean count() {
    String counter = draft.name("i");
    Scope body = scope.inLoop(List.of());
    body.see(new Place(counter, Scalar.INDEX, false));
    draft.bracedBlock(
        "loop get " + counter + " = 0",
        () -> {
          new EditionOne(draft, body).fill(dice.between(1, 2));
          draft.line(counter + " += 1");
          draft.bracedBlock(
              "if (" + counter + " ≥ " + draft.style.rowSize() + ")", () -> draft.line("break"));
        });
    return true;
  }

  private boolean call() {
    var calls = new HandlerCalls(draft, scope);
    Signature callee = dice.pick(draft.handlers());
    if (calls.recurses(callee)) {
      return false;
    }
    var answer = new Place(draft.name("r"), callee.answer(), false);
    draft.line(
        "emit %s to %s get %s"
            .formatted(calls.particle(callee), calls.target(callee), answer.path()));
    Scope answered = scope.inBlock();
    answered.see(answer);
    return nested("if (" + answer.path() + " ∈ " + callee.answer().className() + ")", answered);
  }

  private void print(List<Place> variables) {
    new Updates(draft, scope).print(variables.stream().map(Place::path).collect(joining(" ")));
  }
}
