package codelang.fuzz;

import static java.util.stream.Collectors.joining;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes one valid program: some top-level variables, up to three handlers, and a main part that
 * loops, calls them and prints. Its loops are counted and its recursion has fuel; the few that run
 * long or build huge values all the same are left for the interpreter's budget to reject.
 */
final class Generator {
  static final int MAX_HANDLERS = 3;

  /**
   * The percentage of programs whose main part is a handler. The others share the top level, which
   * must stay small enough for the optimiser to inline into.
   */
  private static final int IN_A_HANDLER = 80;

  /** A program in two parts, so that the second can be put under a condition. */
  record Program(String definitions, String main) {}

  private final Draft draft;
  private final Dice dice;
  private final Scope top = new Scope();

  private Generator(Draft draft) {
    this.draft = draft;
    this.dice = draft.dice;
  }

  static Program generate(Dice dice, Dispatch dispatch, boolean loops, int tag) {
    return new Generator(new Draft(dice, Style.draw(dice, loops), dispatch, tag)).program();
  }

  private Program program() {
    int handlers =
        draft.dispatch == Dispatch.LITERAL
            ? dice.pick(List.of(0, 0, 1, 1, 1, 2, 2, 3))
            : dice.between(2, MAX_HANDLERS);
    for (int position = 0; position < handlers; position++) {
      draft.add(signature(position));
    }
    if (handlers > 0 && dice.percent(4)) {
      // Before any variable that the handler shares has a value.
      new HandlerCalls(draft, top).call(dice.pick(draft.handlers()));
    }
    boolean shares = dice.percent(55);
    if (shares) {
      variables(top, dice.between(1, 2));
    }
    draft.handlers().forEach(this::handler);
    int split = draft.lineCount();
    int unshared = shares ? 1 : 2;
    if (dice.percent(IN_A_HANDLER)) {
      String name = draft.name("Main");
      String answer = draft.name("r");
      draft.block(name + " =>", () -> main(top.inMain(), unshared));
      split = draft.lineCount();
      draft.line("emit " + name + " to this get " + answer);
      show(top, Stream.of(answer));
    } else {
      main(top, unshared);
    }
    return new Program(draft.text(0, split), draft.text(split, draft.lineCount()));
  }

  private Signature signature(int position) {
    String className = draft.handlerClass(position);
    if (position > 0 && draft.dispatch != Dispatch.LITERAL) {
      Signature first = draft.handlers().get(0);
      return new Signature(
          position, new Type.Struct(className, first.request().fields()), first.answer());
    }
    var parameters = new ArrayList<Type.Field>();
    for (int i = dice.between(1, 3); i > 0; i--) {
      parameters.add(
          new Type.Field(draft.name("p"), dice.percent(20) ? Scalar.INDEX : draft.someType()));
    }
    var results = new ArrayList<Type.Field>();
    for (int i = dice.between(1, 2); i > 0; i--) {
      results.add(
          new Type.Field(
              draft.name("f"), dice.percent(70) ? dice.pick(parameters).type() : draft.someType()));
    }
    if (draft.style.recursive() && dice.percent(40)) {
      // Room for the answer of an inner call, which makes a tree.
      results.add(new Type.Field(draft.name("f"), Scalar.ANY));
    }
    return new Signature(
        position,
        new Type.Struct(className, parameters),
        new Type.Struct(draft.name("Done"), results));
  }

  private void variables(Scope scope, int count) {
    for (int i = 0; i < count; i++) {
      Type type = i == 0 ? draft.mainType() : draft.someType();
      if (dice.percent(type instanceof Scalar ? 50 : 25)) {
        new LibraryCalls(draft, scope).declare(type);
      } else {
        new Updates(draft, scope).declare(type, new Expressions(draft, scope).of(type, 0));
      }
    }
  }

  private void handler(Signature signature) {
    Scope scope = top.inHandler(signature);
    var names = new ArrayList<String>();
    if (draft.style.recursive()) {
      names.add(Signature.FUEL);
      scope.see(new Place(Signature.FUEL, Scalar.WHOLE, false));
    }
    for (Type.Field parameter : signature.request().fields()) {
      names.add(parameter.name());
      scope.introduce(parameter.name(), parameter.type());
    }
    draft.block(
        signature.request().className() + " { " + String.join(", ", names) + " } =>",
        () -> {
          var statements = new Statements(draft, scope);
          if (!draft.style.recursive() && dice.percent(20)) {
            statements.leave();
          }
          // Only a small handler is inlined into itself.
          boolean tiny = draft.style.recursive() && dice.percent(35);
          statements.fill(tiny ? 0 : dice.between(1, 7 / draft.handlers().size()));
          if (draft.style.recursive() && dice.percent(70)) {
            if (signature.answer().fields().stream()
                .anyMatch(field -> field.type() == Scalar.ANY)) {
              new Updates(draft, scope).declare(Scalar.ANY, "null");
            }
            new HandlerCalls(draft, scope)
                .call(dice.percent(50) ? signature : dice.pick(draft.handlers()));
            statements.fill(dice.below(2));
          }
          var expressions = new Expressions(draft, scope);
          String guard = dice.percent(8) ? "if " + expressions.condition(1) + ", " : "";
          draft.line(guard + "return " + expressions.of(signature.answer(), dice.between(0, 2)));
        });
  }

  private void main(Scope scope, int variables) {
    variables(scope, variables);
    new Updates(draft, scope).declare(Scalar.WHOLE, new Literals(dice, draft.style).startOfASum());
    var statements = new Statements(draft, scope);
    statements.fill(draft.style.loops() ? dice.below(2) : 8);
    if (draft.style.loops() && (draft.handlers().isEmpty() || dice.percent(30))) {
      statements.loop(draft.handlers().isEmpty() ? 9 : 4);
    }
    List<Signature> uncalled =
        draft.handlers().stream()
            .filter(h -> !draft.mentionsAgain(h.request().className()))
            .toList();
    if (!draft.style.loops()) {
      uncalled.forEach(new HandlerCalls(draft, scope)::call);
    } else if (!uncalled.isEmpty()) {
      statements.callInLoop(uncalled);
    }
    if (dice.percent(50)) {
      new RecordArrays(draft, scope).keepElement();
    }
    show(scope, Stream.empty());
  }

  /**
   * Prints most of a scope's variables. The others have their last use earlier, and may be moved.
   */
  private void show(Scope scope, Stream<String> also) {
    Stream<String> most =
        scope.introduced().stream().filter(variable -> dice.percent(85)).map(Place::path);
    String shown = Stream.concat(also, most).collect(joining(" "));
    new Updates(draft, scope).print(shown.isEmpty() ? scope.introduced().get(0).path() : shown);
  }
}
