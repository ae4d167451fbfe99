package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes emits to the program's own handlers, and what is done with their answers. */
final class HandlerCalls {
  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;

  HandlerCalls(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
  }

  /** Answers whether there is a handler that may be called from here. */
  boolean call() {
    List<Signature> callable =
        draft.handlers().stream()
            .filter(h -> !recurses(h) || (draft.style.recursive() && scope.loops() == 0))
            .toList();
    if (!callable.isEmpty()) {
      call(dice.pick(callable));
    }
    return !callable.isEmpty();
  }

  void call(Signature callee) {
    if (recurses(callee)) {
      var guarded = new HandlerCalls(draft, scope.inBlock());
      draft.block("if " + Signature.FUEL + " > 0", () -> guarded.emit(callee));
    } else {
      emit(callee);
    }
  }

  /** A particle for a handler that cannot lead back here. */
  String particle(Signature callee) {
    return particle(callee, entries(callee));
  }

  /** The target by which a handler is reached from here, or now and then missed. */
  String target(Signature callee) {
    return switch (scope.site()) {
      case ENTRY -> "this";
      case HOST -> Library.NAME;
      case LINKED, EDITION_ONE -> dice.percent(callee.linked() ? 5 : 70) ? "base" : "this";
    };
  }

  boolean recurses(Signature callee) {
    return scope.handler().filter(caller -> callee.position() >= caller.position()).isPresent();
  }

  private List<String> entries(Signature callee) {
    var entries = new ArrayList<>(expressions.entries(callee.request(), dice.between(0, 2)));
    if (draft.style.recursive()) {
      entries.add(Signature.FUEL + " = " + fuel(callee));
    }
    return entries;
  }

  private String fuel(Signature callee) {
    if (scope.handler().isEmpty()) {
      return dice.word("2", "3", "5", "63", "64", "64", "70", "70", "130");
    }
    return Signature.FUEL + (recurses(callee) ? " - 1" : "");
  }

  private void emit(Signature callee) {
    List<String> entries = entries(callee);
    if (draft.setting.pushes() == Setting.Pushes.NATIVE && dice.percent(40)) {
      draft.line("emit Push { value = " + particle(callee, entries) + " } to pusher");
      return;
    }
    String emit = "emit " + particle(callee, entries) + " to " + target(callee);
    if (dice.percent(10)) {
      draft.line(emit);
      return;
    }
    Type.Field field = dice.pick(callee.answer().fields());
    if (dice.percent(30)) {
      String name = draft.name("v");
      draft.line(emit + " get { " + field.name() + " as " + name + " }");
      use(name, field.type(), entries);
      return;
    }
    String answer = draft.name("r");
    draft.line(emit + " get " + answer);
    if (dice.percent(recurses(callee) ? 85 : 20)) {
      draft.block(
          "if " + answer + " ∈ Exception",
          () -> new Updates(draft, scope).print(answer + ".message"));
    }
    Runnable use = () -> use(answer + "." + field.name(), field.type(), entries);
    switch (dice.below(8)) {
      case 7 -> new Updates(draft, scope).declare(new Type.Items(Scalar.ANY), "[" + answer + "]");
      case 0 -> new Updates(draft, scope).print(answer);
      case 3 -> new Updates(draft, scope).consume(new Place(answer, callee.answer(), false));
      case 4 -> {
        use.run();
        scope.see(new Place(answer, callee.answer(), true));
      }
      case 1, 2 -> use.run();
      default -> draft.block("if " + answer + " ∈ " + callee.answer().className(), use);
    }
  }

  /** Stores part of an answer, for choice in a place that was sent: a value threaded through. */
  private void use(String part, Type type, List<String> sent) {
    Optional<Place> threaded =
        expressions.place(
            p ->
                p.writable()
                    && p.type().equals(type)
                    && sent.stream().anyMatch(e -> e.endsWith("= " + p.path())));
    if (threaded.isPresent() && dice.percent(75)) {
      draft.line(threaded.get().path() + " = " + part);
    } else {
      new Updates(draft, scope).consume(new Place(part, type, false));
    }
  }

  /** A particle for the callee or, if the batch allows, for one of those before it. */
  private String particle(Signature callee, List<String> entries) {
    String own = callee.request().className();
    String fields = entries.isEmpty() ? "{}" : "{ " + String.join(", ", entries) + " }";
    if (draft.setting.dispatch() == Dispatch.LITERAL
        || scope.site() == Scope.Site.EDITION_ONE
        || dice.percent(40)) {
      return own + " " + fields;
    }
    var positions = new ArrayList<Integer>();
    for (int i = 0; i < draft.style.rowSize(); i++) {
      positions.add(dice.percent(5) ? Generator.MAX_HANDLERS : dice.between(0, callee.position()));
    }
    String index = "[" + expressions.of(Scalar.INDEX, 0) + "]";
    if (draft.setting.dispatch() == Dispatch.COMPUTED) {
      String className = "\"" + draft.handlerClass("") + "\" + " + positions + index;
      return dice.percent(50)
          ? "{ _class = " + className + " } + " + fields
          : fields + " + { _class = " + className + " }";
    }
    return positions.stream().map(draft::handlerClass).toList() + index + " + " + fields;
  }
}
