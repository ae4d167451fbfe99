package codelang.fuzz;

import codelang.compiler.resolve.Expr;
import codelang.compiler.source.Span;
import codelang.oracle.NoVerdict;
import codelang.oracle.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * Cuts a source down while it keeps some property: whole programs first, then statements, then
 * expressions. Edits are made blindly; those that leave an invalid program are dropped unbuilt.
 */
final class Shrinker {
  private final Reference reference;
  private final Predicate<String> property;
  private String best;

  private Shrinker(String source, Reference reference, Predicate<String> property) {
    this.best = source;
    this.reference = reference;
    this.property = property;
  }

  static String shrink(String source, Reference reference, Predicate<String> property) {
    var shrinker = new Shrinker(source, reference, property);
    shrinker.removePrograms();
    String before;
    do {
      before = shrinker.best;
      shrinker.editLines(shrinker::withoutBlock);
      shrinker.editLines(shrinker::withoutHeader);
      shrinker.simplifyExpressions();
    } while (!shrinker.best.equals(before));
    return shrinker.best;
  }

  private boolean attempt(String candidate) {
    try {
      if (candidate.length() < best.length() && property.test(candidate)) {
        best = candidate;
        return true;
      }
      return false;
    } catch (Sources.Refused | NoVerdict invalid) {
      return false;
    }
  }

  /** Removes runs of programs of halving length; the prelude, which comes first, stays. */
  private void removePrograms() {
    var parts = new ArrayList<>(List.of(best.split(Batch.SEPARATOR, -1)));
    for (int run = Integer.highestOneBit(parts.size()); run > 0; run /= 2) {
      for (int end = parts.size(); end > 1; end -= run) {
        var fewer = new ArrayList<>(parts);
        fewer.subList(Math.max(1, end - run), end).clear();
        if (attempt(String.join(Batch.SEPARATOR, fewer) + "\n")) {
          parts = fewer;
        }
      }
    }
  }

  /** Goes from the last line to the first, so that uses go before what they use. */
  private void editLines(IntFunction<List<String>> edit) {
    for (int line = lines().size() - 1; line >= 0; line--) {
      attempt(String.join("\n", edit.apply(line)) + "\n");
    }
  }

  private List<String> lines() {
    return new ArrayList<>(best.lines().toList());
  }

  private List<String> withoutBlock(int header) {
    List<String> lines = lines();
    int end = endOfBlock(lines, header);
    lines.subList(header, lines.get(header).endsWith("{") ? end + 1 : end).clear();
    return lines;
  }

  private List<String> withoutHeader(int header) {
    List<String> lines = lines();
    int end = endOfBlock(lines, header);
    if (end > header + 1) {
      lines.subList(header + 1, end).replaceAll(line -> line.substring(4));
      if (lines.get(header).endsWith("{")) {
        lines.remove(end);
      }
      lines.remove(header);
    }
    return lines;
  }

  /** The line after a body. In edition 1 that holds the closing brace. */
  private static int endOfBlock(List<String> lines, int header) {
    int end = header + 1;
    while (end < lines.size() && indentation(lines.get(end)) > indentation(lines.get(header))) {
      end++;
    }
    return end;
  }

  private static int indentation(String line) {
    return line.length() - line.stripLeading().length();
  }

  /** Replaces each expression, outermost first, by 1 or by one of its operands. */
  private void simplifyExpressions() {
    List<Expr> all = expressions();
    for (int i = 0; i < all.size(); i++) {
      while (i < all.size() && simplify(all.get(i))) {
        all = expressions();
      }
    }
  }

  private List<Expr> expressions() {
    return reference.load(best).programs().flatMap(Subexpressions::of).toList();
  }

  private boolean simplify(Expr expr) {
    Span span = expr.span();
    var replacements = new ArrayList<String>();
    List<Expr> operands = expr.operands();
    if (!operands.isEmpty()) {
      replacements.add("1");
    }
    operands.stream().limit(2).forEach(operand -> replacements.add(operand.span().text()));
    int start = new Bundle(best).offsetOf(span);
    String before = best.substring(0, start);
    String after = best.substring(start + span.end() - span.start());
    return replacements.stream().anyMatch(text -> attempt(before + text + after));
  }
}
