package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.choice;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;
import static codelang.codegen.low.Expr.not;

import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Packings;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compares values in hot code. Where types say what two containers hold, they are compared by a
 * function written for those types, and not by the runtime's walk over unknown parts.
 */
final class Comparers {
  /** Deeper parts are left to the runtime, which also ends a recursive type. */
  private static final int DEEPEST = 3;

  private static final int MOST_SLOTS = 16;
  private static final String LEFT = "left";
  private static final String RIGHT = "right";

  private final Unit unit;

  /** The names of those that the unit has, by their bodies. */
  private final Map<List<Statement>, String> written = new HashMap<>();

  Comparers(Unit unit) {
    this.unit = unit;
  }

  /** The kinds of which both types have values that may be equal although their words differ. */
  static int beyondWords(Type left, Type right) {
    int texts = left.mayBe(Kinds.TEXT) || right.mayBe(Kinds.TEXT) ? Kinds.TEXT | Kinds.LITERAL : 0;
    int numbers = left.numbers().isInteger() && right.numbers().isInteger() ? 0 : Kinds.NUMBER;
    return Kinds.alike(left.kinds()) & right.kinds() & (numbers | Kinds.CONTAINER | texts);
  }

  /** Whether two boxed values are equal. */
  Expr equal(Type left, Type right, Expr a, Expr b) {
    return equal(left, right, a, b, 0);
  }

  private Expr equal(Type left, Type right, Expr a, Expr b, int depth) {
    int kinds = beyondWords(left, right);
    if (kinds == 0) {
      return a.op("==", b);
    } else if (left.isOnly(Kinds.NUMBER) || right.isOnly(Kinds.NUMBER)) {
      return Repr.BOXED.convert(a, Repr.REAL).op("==", Repr.BOXED.convert(b, Repr.REAL));
    } else if ((kinds & ~Kinds.STRING) == 0) {
      return call("code_rt_equals_string", a, b);
    }
    String comparer =
        depth == DEEPEST
            ? null
            : kinds == Kinds.OBJECT
                ? ofRecords(left, right, depth)
                : kinds == Kinds.ARRAY ? ofArrays(left, right, depth) : null;
    Expr walk =
        comparer == null
            ? call("code_rt_fast_equal", a, b)
            : byComparer(comparer, kinds, left, right, a, b);
    return left.mayHoldNan() && right.mayHoldNan() ? walk : a.op("==", b).op("||", walk);
  }

  /** Values of any other kind are equal only as words. */
  private static Expr byComparer(String comparer, int kind, Type left, Type right, Expr a, Expr b) {
    Repr block = kind == Kinds.OBJECT ? Repr.OBJECT : Repr.ARRAY;
    Expr compared = call(comparer, Repr.BOXED.convert(a, block), Repr.BOXED.convert(b, block));
    var tests = new ArrayList<Expr>();
    if (!left.isOnly(kind)) {
      tests.add(Selection.kindTest(kind, left, a));
    }
    if (!right.isOnly(kind)) {
      tests.add(Selection.kindTest(kind, right, b));
    }
    return tests.isEmpty()
        ? compared
        : choice(Expr.chain("&&", tests, Expr.TRUE), compared, a.op("==", b));
  }

  private @Nullable String ofRecords(Type left, Type right, int depth) {
    RecordType ours = left.likelyRecord();
    RecordType theirs = right.likelyRecord();
    if (ours == null
        || theirs == null
        || !ours.shape().equals(theirs.shape())
        || ours.shape().size() > MOST_SLOTS) {
      return null;
    }
    Shape shape = ours.shape();
    var body = new ArrayList<Statement>();
    if (left.records().size() + right.records().size() > 2) {
      Expr differs =
          name(LEFT)
              .arrow("shape")
              .op("!=", unit.shape(shape))
              .op("||", name(RIGHT).arrow("shape").op("!=", unit.shape(shape)));
      body.add(
          returnIf(
              differs,
              call(
                  "code_rt_equal",
                  Repr.OBJECT.convert(name(LEFT), Repr.BOXED),
                  Repr.OBJECT.convert(name(RIGHT), Repr.BOXED))));
    }
    for (int slot = shape.firstField(); slot < shape.size(); slot++) {
      Expr same =
          equal(
              ours.slots().get(slot).type(),
              theirs.slots().get(slot).type(),
              Place.slot(name(LEFT), integer(slot)),
              Place.slot(name(RIGHT), integer(slot)),
              depth + 1);
      body.add(returnIf(not(same), Expr.FALSE));
    }
    return write(Repr.OBJECT, body);
  }

  private @Nullable String ofArrays(Type left, Type right, int depth) {
    Packings packings = unit.symbols().packings();
    if (!packings.areSurelyBoxed(left) || !packings.areSurelyBoxed(right)) {
      return null;
    }
    Expr length = name(LEFT).arrow("length");
    Expr same =
        equal(
            left.arrays().element(),
            right.arrays().element(),
            Place.items("CodeRtValue", name(LEFT)).at(name("i")),
            Place.items("CodeRtValue", name(RIGHT)).at(name("i")),
            depth + 1);
    return write(
        Repr.ARRAY,
        List.of(
            returnIf(length.op("!=", name(RIGHT).arrow("length")), Expr.FALSE),
            new Statement.CountDown("i", length, List.of(returnIf(not(same), Expr.FALSE)))));
  }

  private static Statement returnIf(Expr condition, Expr result) {
    return new Statement.If(condition, List.of(new Statement.Return(result)));
  }

  /** The function gives true if it gets past the tests. */
  private String write(Repr block, List<Statement> tests) {
    var body = new ArrayList<>(tests);
    body.add(new Statement.Return(Expr.TRUE));
    return written.computeIfAbsent(
        body,
        absent ->
            unit.helper(
                "bool",
                "equal",
                List.of(block.declare(LEFT), block.declare(RIGHT)),
                List.of(),
                body));
  }
}
