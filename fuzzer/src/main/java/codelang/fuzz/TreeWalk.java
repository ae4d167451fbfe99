package codelang.fuzz;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a recursive handler that adds up a tree, as an evaluator or a parser would: it has a usual
 * answer, which it takes apart, and others, which it passes on. Being recursive it stays a call.
 */
final class TreeWalk {
  private static final List<String> LEAVES =
      List.of("1", "2", "7", "0.5", "\"ab\"", "null", "true");

  private final Draft draft;
  private final Dice dice;
  private final String walk;
  private final String usual;
  private final String field;
  private final String tree;

  TreeWalk(Draft draft) {
    this.draft = draft;
    this.dice = draft.dice;
    walk = draft.name("Walk");
    usual = draft.name("Done");
    field = draft.name("f");
    tree = draft.name("p");
  }

  void handler() {
    String total = draft.name("v");
    String branch = draft.name("e");
    String part = draft.name("r");
    draft.block(
        "%s { %s } =>".formatted(walk, tree),
        () -> {
          draft.line("if %s ∈ Number, return %s".formatted(tree, usual(tree)));
          draft.line("if %s ∈ String, return %s".formatted(tree, unusual(tree)));
          draft.block(
              "if %s ≠ null".formatted(tree),
              () -> {
                draft.line(total + " = 0");
                draft.block(
                    "loop %s over %s".formatted(branch, tree),
                    () -> {
                      draft.line(
                          "emit %s { %s = %s } to this get %s".formatted(walk, tree, branch, part));
                      if (dice.percent(60)) {
                        draft.line("if %s = null, continue".formatted(part));
                      }
                      String stops =
                          dice.word(
                              part + " ∉ " + usual,
                              part + "." + field + " ≠ " + branch,
                              part + " ∈ Exception");
                      draft.line("if %s, return %s".formatted(stops, part));
                      draft.line("%s += %s.%s".formatted(total, part, field));
                    });
                draft.line("return " + usual(total));
              });
        });
  }

  private String usual(String value) {
    return "%s { %s = %s }".formatted(usual, field, value);
  }

  private String unusual(String text) {
    String other = draft.name("Tag");
    return dice.word(
        other,
        "%s { %s = %s + 1 }".formatted(other, field, text),
        "%s { %s = %s, %s = 1 }".formatted(usual, draft.name("f"), text, field),
        "Exception { message = " + text + " }");
  }

  /** Walks a few trees, and prints each answer. */
  void calls(Scope scope) {
    String each = draft.name("e");
    String answer = draft.name("r");
    draft.block(
        "loop %s over %s".formatted(each, branches(4, 2)),
        () -> {
          draft.line("emit %s { %s = %s } to this get %s".formatted(walk, tree, each, answer));
          new Updates(draft, scope).print(answer);
        });
  }

  private String branches(int count, int depth) {
    return Stream.generate(
            () ->
                depth > 0 && dice.percent(60)
                    ? branches(dice.between(1, 3), depth - 1)
                    : dice.pick(LEAVES))
        .limit(count)
        .collect(joining(", ", "[", "]"));
  }
}
