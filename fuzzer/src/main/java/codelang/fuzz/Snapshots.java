package codelang.fuzz;

import static java.util.stream.Collectors.joining;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * Writes a state of large containers that is edited, turn after turn, while an old version is still
 * needed: for undo and redo, or because the edit may be refused. The runtime then keeps shadows.
 */
final class Snapshots implements Scenario {
  /** More containers than the runtime has pairs for. */
  private static final int CROWD = 10;

  /** What keeps the old version. */
  private enum Keeper {
    /** A variable, which may be edited too, or swapped with the state. */
    VARIABLE,
    /** Short lists of the versions to undo and to redo. */
    HISTORY,
    /** The state itself, while a copy is edited and then perhaps accepted. */
    DRAFT,
    /** The caller of a handler that edits, and then may refuse or fail. */
    CALLER,
    /** A handler that edits a shared variable, and may put back what it had. */
    TRANSACTION
  }

  /** A container, and the steps to it from the state, with a hole for an index into a crowd. */
  private record Part(Store store, String steps) {}

  /** The variables that hold a turn's number and the position to edit. */
  private record Turn(String number, String at) {}

  private final Draft draft;
  private final Dice dice;
  private final Keeper keeper;
  private final List<Part> parts = new ArrayList<>();
  private final boolean isShared;
  private final String state;

  /** The other version, or the list of those to undo, or of the transactions that went through. */
  private final String saved;

  /** The list of versions to redo. */
  private final String undone;

  private final List<String> handlers = new ArrayList<>();

  /** The handlers' fields are this and the two of the request. */
  private final String given;

  private final Turn request;
  private final String done;

  Snapshots(Draft draft) {
    this.draft = draft;
    this.dice = draft.dice;
    keeper = dice.pick(List.of(Keeper.values()));
    isShared = keeper == Keeper.TRANSACTION || dice.percent(20);
    state = draft.name("v");
    saved = draft.name("v");
    undone = draft.name("v");
    given = draft.name("p");
    request = new Turn(draft.name("p"), draft.name("p"));
    done = draft.name("Done");
    Store store = Store.large(draft);
    switch (dice.below(10)) {
      case 0, 1, 2 -> {
        for (int i = dice.between(1, 3); i > 0; i--) {
          parts.add(new Part(dice.percent(50) ? store : Store.large(draft), "." + draft.name("f")));
        }
      }
      case 3 -> parts.add(new Part(store, "[" + Place.ANY_INDEX + "]"));
      default -> parts.add(new Part(store, ""));
    }
  }

  @Override
  public void definitions(Scope file) {
    if (isShared) {
      declareState(file);
    }
    if (keeper == Keeper.CALLER || keeper == Keeper.TRANSACTION) {
      for (int i = dice.between(1, 3); i > 0; i--) {
        handler(file.inMain());
      }
    }
  }

  private void declareState(Scope scope) {
    Part first = parts.get(0);
    String value;
    if (first.steps().isEmpty()) {
      value = first.store().build(scope);
    } else if (first.steps().contains(Place.ANY_INDEX)) {
      value = Collections.nCopies(CROWD, first.store().build(scope)).toString();
    } else {
      value =
          parts.stream()
              .map(part -> part.steps().substring(1) + " = " + part.store().build(scope))
              .collect(joining(", ", "{ ", " }"));
    }
    draft.line(state + " = " + value);
  }

  private void handler(Scope scope) {
    String name = draft.name("Edit");
    handlers.add(name);
    scope.see(new Place(request.number(), Scalar.WHOLE, false));
    boolean restores = keeper == Keeper.TRANSACTION;
    String edited = restores ? state : given;
    draft.block(
        "%s { %s, %s, %s } =>".formatted(name, given, request.number(), request.at()),
        () -> {
          if (restores) {
            draft.line(given + " = " + state);
          }
          edits(scope, edited, request);
          String refuses = sometimes(scope, request);
          if (!restores && dice.percent(40)) {
            draft.line("assert not " + refuses);
          } else {
            draft.block(
                "if " + refuses,
                () -> {
                  if (restores) {
                    draft.line(state + " = " + given);
                  }
                  draft.line("return " + draft.name("Declined"));
                });
          }
          if (dice.percent(40)) {
            edits(scope, edited, request);
          }
          draft.line("return " + done + (restores ? "" : " { %1$s = %1$s }".formatted(given)));
        });
  }

  @Override
  public void main(Scope scope) {
    if (!isShared) {
      declareState(scope);
    }
    draft.line(saved + " = " + (keeper == Keeper.VARIABLE ? state : "[]"));
    draft.line(undone + " = []");
    int longest = parts.stream().mapToInt(part -> part.store().size()).max().orElseThrow();
    int shortest = parts.stream().mapToInt(part -> part.store().size()).min().orElseThrow();
    var loops = new Loops(draft, scope);
    loops.upTo(
        "0",
        loops.input("" + dice.between(12, longest > 1000 ? 20 : 60)),
        (inner, number) -> {
          String stride = dice.word("1", "7", "13", "29", "101");
          String at = remainder(inner, number + " * " + stride, dice.percent(80) ? shortest : 4);
          var turn = new Turn(number, at);
          turn(inner, turn);
          if (dice.percent(50)) {
            nowAndThen(inner, turn, body -> new Updates(draft, body).print(state));
          }
        });
    new Updates(draft, scope).print(state + " " + saved + " " + undone);
  }

  private void turn(Scope scope, Turn turn) {
    switch (keeper) {
      case VARIABLE -> keepInVariable(scope, turn);
      case HISTORY -> keepInHistory(scope, turn);
      case DRAFT -> {
        String next = draft.name("v");
        draft.line(next + " = " + state);
        edits(scope, next, turn);
        draft.line("if not %s, %s = %s".formatted(sometimes(scope, turn), state, next));
      }
      case CALLER, TRANSACTION ->
          handlers.forEach(name -> mostly(scope, turn, inner -> call(name, turn)));
    }
    if (dice.percent(30)) {
      nowAndThen(scope, turn, inner -> edits(inner, state, turn));
    }
  }

  private void keepInVariable(Scope scope, Turn turn) {
    mostly(scope, turn, inner -> draft.line(saved + " = " + state));
    edits(scope, state, turn);
    for (int i = dice.between(1, 2); i > 0; i--) {
      nowAndThen(
          scope,
          turn,
          inner -> {
            switch (dice.below(5)) {
              case 0 -> edits(inner, saved, turn);
              case 1 -> new Updates(draft, inner).print(saved);
              case 2 -> {
                String other = draft.name("v");
                draft.line(other + " = " + state);
                draft.line(state + " = " + saved);
                draft.line(saved + " = " + other);
              }
              default -> draft.line(state + " = " + saved);
            }
          });
    }
  }

  private void keepInHistory(Scope scope, Turn turn) {
    mostly(
        scope,
        turn,
        inner -> {
          draft.line(
              "%1$s = %1$s[length - %2$s, length) + [%3$s]"
                  .formatted(saved, dice.word("0", "0", "1", "2"), state));
          draft.line(undone + " = []");
          edits(inner, state, turn);
        });
    nowAndThen(scope, turn, inner -> travel(saved, undone));
    nowAndThen(scope, turn, inner -> travel(undone, saved));
  }

  /** Takes the state from the end of one list, and leaves it at the end of the other. */
  private void travel(String from, String to) {
    draft.block(
        "if " + from + " ≠ []",
        () -> {
          draft.line(to + " += [" + state + "]");
          draft.line(state + " = " + from + "[length - 1]");
          draft.line(from + " = " + from + "[0, length - 1)");
        });
  }

  private void call(String handler, Turn turn) {
    String answer = draft.name("r");
    boolean lends = keeper == Keeper.CALLER;
    draft.line(
        "emit %s { %s = %s, %s = %s, %s = %s } to this get %s"
            .formatted(
                handler,
                given,
                lends ? state : "null",
                request.number(),
                turn.number(),
                request.at(),
                turn.at(),
                answer));
    String accepted = lends ? state + " = " + answer + "." + given : saved + " += " + turn.number();
    draft.line("if %s ∈ %s, %s".formatted(answer, done, accepted));
  }

  /** Edits the containers of the version in a variable. */
  private void edits(Scope scope, String version, Turn turn) {
    for (int i = dice.between(1, 4); i > 0; i--) {
      Part part = dice.pick(parts);
      String steps =
          part.steps().contains(Place.ANY_INDEX)
              ? "[" + remainder(scope, turn.number(), dice.pick(List.of(2, 3, CROWD))) + "]"
              : part.steps();
      mostly(scope, turn, inner -> part.store().edit(inner, version + steps, turn.at()));
    }
  }

  /** Writes what happens at every turn, or else at most. */
  private void mostly(Scope scope, Turn turn, Consumer<Scope> action) {
    if (dice.percent(60)) {
      action.accept(scope);
    } else {
      draft.block("if not " + sometimes(scope, turn), () -> action.accept(scope.inBlock()));
    }
  }

  private void nowAndThen(Scope scope, Turn turn, Consumer<Scope> action) {
    draft.block("if " + sometimes(scope, turn), () -> action.accept(scope.inBlock()));
  }

  /** A condition that holds at one turn of every few, or at two together. */
  private String sometimes(Scope scope, Turn turn) {
    int period = dice.between(2, 7);
    String phase = remainder(scope, turn.number() + " + " + dice.below(period), period);
    return phase + (period > 3 && dice.percent(40) ? " < 2" : " = 0");
  }

  private String remainder(Scope scope, String value, int by) {
    String name = draft.name("n");
    new ModuleEmits(draft, scope)
        .write(
            "Mod { value = %s, by = %d }".formatted(value, by),
            "math",
            "{ value as " + name + " }");
    return name;
  }
}
