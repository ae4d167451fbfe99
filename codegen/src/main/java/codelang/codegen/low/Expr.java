package codelang.codegen.low;

import java.util.Arrays;
import java.util.List;

/** An expression of C. */
public sealed interface Expr {
  Expr NULL = name("NULL");
  Expr TRUE = name("true");
  Expr FALSE = name("false");

  /** A name, a type or a number, as it is spelt. */
  record Atom(String spelling) implements Expr {}

  /** A string literal that holds any text. */
  record Text(String value) implements Expr {}

  record Call(String function, List<Expr> arguments) implements Expr {}

  /** An operator, a cast or a designator, and what it comes before. */
  record Prefix(String operator, Expr operand) implements Expr {}

  /** An operand, and then {@code ++} or the way to a member. */
  record Postfix(Expr operand, String operator) implements Expr {}

  record Subscript(Expr array, Expr index) implements Expr {}

  record Binary(Expr left, String operator, Expr right) implements Expr {}

  record Choice(Expr condition, Expr ifTrue, Expr ifFalse) implements Expr {}

  /** An initialiser. Cast to a type, it is a compound literal. */
  record Braces(List<Expr> items) implements Expr {}

  static Expr name(String name) {
    return new Atom(name);
  }

  static Expr integer(long n) {
    Expr digits = new Atom(Long.toString(Math.abs(n)));
    Expr magnitude = Math.abs(n) > Integer.MAX_VALUE ? call("INT64_C", digits) : digits;
    return n < 0 ? new Prefix("-", magnitude) : magnitude;
  }

  static Expr real(double n) {
    if (Double.isNaN(n)) {
      return call("__builtin_nan", new Text(""));
    }
    double size = Math.abs(n);
    boolean isPlain = size < 1e9 && size == Math.rint(size);
    Expr magnitude =
        Double.isInfinite(n)
            ? call("__builtin_inf")
            : new Atom(isPlain ? (long) size + ".0" : Double.toHexString(size));
    return 1 / n < 0 || n < 0 ? new Prefix("-", magnitude) : magnitude;
  }

  static Expr call(String function, Expr... arguments) {
    return new Call(function, Arrays.asList(arguments));
  }

  static Expr call(String function, List<Expr> arguments) {
    return new Call(function, arguments);
  }

  static Expr choice(Expr condition, Expr ifTrue, Expr ifFalse) {
    return new Choice(condition, ifTrue, ifFalse);
  }

  static Expr not(Expr truth) {
    if (truth instanceof Prefix prefix && prefix.operator().equals("!")) {
      return prefix.operand();
    }
    if (truth instanceof Binary test
        && (test.operator().equals("==") || test.operator().equals("!="))) {
      return test.left().op(test.operator().equals("==") ? "!=" : "==", test.right());
    }
    return new Prefix("!", truth);
  }

  /** The items with an operator between each two, or {@code ifNone}. */
  static Expr chain(String operator, List<Expr> items, Expr ifNone) {
    Expr chain = items.isEmpty() ? ifNone : items.get(0);
    for (int i = 1; i < items.size(); i++) {
      chain = chain.op(operator, items.get(i));
    }
    return chain;
  }

  default Expr op(String operator, Expr right) {
    return new Binary(this, operator, right);
  }

  default Expr arrow(String member) {
    return new Postfix(this, "->" + member);
  }

  default Expr dot(String member) {
    return new Postfix(this, "." + member);
  }

  default Expr at(Expr index) {
    return new Subscript(this, index);
  }

  default Expr address() {
    return new Prefix("&", this);
  }

  default Expr as(String type) {
    return new Prefix("(" + type + ")", this);
  }

  /** The same, as the initialiser of a member. */
  default Expr initialising(String member) {
    return new Prefix("." + member + " = ", this);
  }
}
