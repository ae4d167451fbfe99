package codelang.codegen.emit;

import codelang.codegen.low.Expr;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Spells expressions of C. Everything that comes out is ASCII, and users' text stays text. */
public final class C {
  /** How tightly an expression binds, from the loosest. */
  private enum Binding {
    CHOICE,
    LOGIC,
    COMPARISON,
    ARITHMETIC,
    PREFIX,
    POSTFIX
  }

  /** An initialiser with more items than this has a line for each. */
  private static final int MOST_ITEMS_ON_A_LINE = 8;

  private C() {}

  /** A literal holding the UTF-8 bytes of {@code text}. */
  public static String quote(String text) {
    var literal = new StringBuilder("\"");
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      // '?' could start a trigraph. Three octal digits cannot absorb the next character.
      if (b >= ' ' && b <= '~' && "\"\\?".indexOf(b) < 0) {
        literal.append((char) b);
      } else {
        literal.append('\\').append((b >> 6) & 3).append((b >> 3) & 7).append(b & 7);
      }
    }
    return literal.append('"').toString();
  }

  static void append(StringBuilder out, Expr expr) {
    if (expr instanceof Expr.Atom atom) {
      out.append(atom.spelling());
    } else if (expr instanceof Expr.Call call) {
      list(out.append(call.function()).append('('), call.arguments(), ", ");
      out.append(')');
    } else if (expr instanceof Expr.Binary binary) {
      boolean chains =
          binary.left() instanceof Expr.Binary left
              && left.operator().equals(binary.operator())
              && binding(left) != Binding.COMPARISON;
      operand(out, binary.left(), !chains && isAsLoose(binary.left(), binary));
      operand(
          out.append(' ').append(binary.operator()).append(' '),
          binary.right(),
          isAsLoose(binary.right(), binary));
    } else if (expr instanceof Expr.Prefix prefix) {
      boolean wouldFuse =
          prefix.operand() instanceof Expr.Prefix inner
              && inner.operator().equals(prefix.operator());
      operand(
          out.append(prefix.operator()),
          prefix.operand(),
          wouldFuse || binding(prefix.operand()).compareTo(Binding.PREFIX) < 0);
    } else if (expr instanceof Expr.Postfix postfix) {
      operand(out, postfix.operand(), binding(postfix.operand()) != Binding.POSTFIX);
      out.append(postfix.operator());
    } else if (expr instanceof Expr.Subscript subscript) {
      operand(out, subscript.array(), binding(subscript.array()) != Binding.POSTFIX);
      append(out.append('['), subscript.index());
      out.append(']');
    } else if (expr instanceof Expr.Choice choice) {
      operand(out, choice.condition(), isAsLoose(choice.condition(), choice));
      operand(out.append(" ? "), choice.ifTrue(), isAsLoose(choice.ifTrue(), choice));
      append(out.append(" : "), choice.ifFalse());
    } else if (expr instanceof Expr.Braces braces) {
      boolean isLong = braces.items().size() > MOST_ITEMS_ON_A_LINE;
      list(out.append(isLong ? "{\n    " : "{"), braces.items(), isLong ? ",\n    " : ", ");
      out.append(braces.items().isEmpty() ? "0}" : "}");
    } else {
      out.append(quote(((Expr.Text) expr).value()));
    }
  }

  private static void operand(StringBuilder out, Expr operand, boolean parenthesised) {
    append(parenthesised ? out.append('(') : out, operand);
    if (parenthesised) {
      out.append(')');
    }
  }

  private static void list(StringBuilder out, List<Expr> items, String separator) {
    for (int i = 0; i < items.size(); i++) {
      append(i == 0 ? out : out.append(separator), items.get(i));
    }
  }

  /** C's precedence surprises readers among the bit operators, so those count as loose. */
  private static boolean isAsLoose(Expr operand, Expr whole) {
    return binding(operand).compareTo(binding(whole)) <= 0
        || (operand instanceof Expr.Binary binary
            && "&|^<<>>".contains(binary.operator())
            && binding(binary) == Binding.ARITHMETIC);
  }

  private static Binding binding(Expr expr) {
    if (expr instanceof Expr.Binary binary) {
      return switch (binary.operator()) {
        case "&&", "||" -> Binding.LOGIC;
        case "==", "!=", "<", ">", "<=", ">=" -> Binding.COMPARISON;
        default -> Binding.ARITHMETIC;
      };
    }
    return expr instanceof Expr.Choice
        ? Binding.CHOICE
        : expr instanceof Expr.Prefix ? Binding.PREFIX : Binding.POSTFIX;
  }
}
