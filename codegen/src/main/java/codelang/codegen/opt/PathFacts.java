package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Cases;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The outcomes of tests on one path, going by the branches that it took and the values it made. */
final class PathFacts {
  /** In blocks: how far back branches are looked for, and joins looked through. */
  private static final int LONGEST_SEARCH = 64;

  private static final int MOST_JOINS = 4;

  /** What stands for the class of a record that has none. Any other scalar stands for itself. */
  private static final Constant PLAIN = Constant.Simple.ABSENT;

  private final Cfg cfg;

  /** For a register, an earlier one or a constant that equals it. */
  private final Map<Value, Value> equals = new HashMap<>();

  private final Map<Value, String> classes = new HashMap<>();

  /** What is known on one way into a join, and not on all. */
  PathFacts(Cfg cfg, Cfg.Arrival way) {
    this.cfg = cfg;
    Block common = cfg.dominator(way.edge().target());
    learn(way);
    Block block = way.from();
    for (int steps = 0; block != common && steps < LONGEST_SEARCH; steps++) {
      Cfg.Arrival only = cfg.onlyArrival(block);
      if (only != null) {
        learn(only);
      }
      block = cfg.dominator(block);
    }
  }

  private void learn(Cfg.Arrival way) {
    Instruction last = way.from().last();
    if (last.op() == Op.BRANCH) {
      assume(last.operand(0), way.edge() == last.edges().get(0));
    }
  }

  private void assume(Value condition, boolean truth) {
    if (!(condition instanceof Register register)) {
      return;
    }
    equals.put(register, Constant.of(truth));
    Instruction test = register.definition();
    if (test == null) {
      return;
    } else if (test.op() == Op.NOT) {
      assume(test.operand(0), !truth);
    } else if (truth && test.op() == Op.IS_CLASS) {
      classes.put(test.operand(0), test.attribute(String.class));
    } else if (truth
        && test.op() == Op.EQUAL
        && test.operand(0) instanceof Register
        && test.operand(1) instanceof Constant) {
      equals.put(test.operand(0), test.operand(1));
    }
  }

  /** Goes on along an edge, which must not lead back. */
  void follow(Edge edge) {
    for (int i = 0; i < edge.arguments().size(); i++) {
      equals.put(edge.target().parameters().get(i), resolve(edge.arguments().get(i)));
    }
  }

  private Value resolve(Value value) {
    return equals.getOrDefault(value, value);
  }

  /** The edge that the end of a block takes, if that is known. */
  @Nullable Edge departure(Instruction last) {
    int index =
        switch (last.op()) {
          case JUMP -> 0;
          case BRANCH -> {
            Boolean truth = truthOf(last.operand(0));
            yield truth == null ? -1 : truth ? 0 : 1;
          }
          case DISPATCH ->
              sortOf(last.operand(0), 0) instanceof String name
                  ? last.attribute(Cases.class).classes().indexOf(name)
                  : -1;
          default -> -1;
        };
    return index < 0 ? null : last.edges().get(index);
  }

  /** Null unless the value is known to be true, or to be false. */
  @Nullable Boolean truthOf(Value value) {
    return (sortOf(value, 0) instanceof Constant known && known.type().isOnly(Kinds.BOOLEAN))
        ? Boolean.valueOf(known == Constant.TRUE)
        : null;
  }

  /** A constant that a value equals, the name of its class, or {@link #PLAIN}; or else null. */
  private @Nullable Object sortOf(Value value, int joins) {
    // A join off the path may have been given an older value of a register than the path knows.
    Value known = joins == 0 ? resolve(value) : value;
    if (!(known instanceof Register register)) {
      return known == Constant.MISSING
          ? Constant.NULL
          : known == PLAIN || known instanceof Constant.Pooled ? null : known;
    }
    Instruction definition = register.definition();
    if (joins == 0 && classes.containsKey(register)) {
      return classes.get(register);
    } else if (definition != null) {
      return sortOfResult(definition, joins);
    } else if (joins == MOST_JOINS) {
      return null;
    }
    Object common = null;
    for (Value argument : cfg.arguments(register)) {
      Object sort = sortOf(argument, joins + 1);
      if (sort == null || (common != null && !common.equals(sort))) {
        return null;
      }
      common = sort;
    }
    return common;
  }

  private @Nullable Object sortOfResult(Instruction definition, int joins) {
    return switch (definition.op()) {
      case MAKE_RECORD ->
          Objects.requireNonNullElse(definition.attribute(Shape.class).className(), PLAIN);
      case NOT, IS_CLASS, IS_SHAPE, IS_KIND, EQUAL -> {
        Value operand = definition.operand(0);
        Boolean outcome = joins == 0 ? outcomeByKind(definition, resolve(operand).type()) : null;
        Object tested = outcome == null ? sortOf(operand, joins) : null;
        outcome = tested == null ? outcome : outcome(definition, tested);
        yield outcome == null ? null : Constant.of(outcome);
      }
      default -> null;
    };
  }

  /** A variable that is null until some branch sets it is then often tested for that. */
  private static @Nullable Boolean outcomeByKind(Instruction test, Type tested) {
    boolean isNullTest = test.op() == Op.EQUAL && test.operand(1) == Constant.NULL;
    int kinds =
        isNullTest ? Kinds.NULL : test.op() == Op.IS_KIND ? test.attribute(Integer.class) : 0;
    if (kinds == 0 || (kinds & Kinds.ANY) == Kinds.ANY) {
      return null;
    }
    return tested.isOnly(kinds) ? Boolean.TRUE : tested.isOnly(~kinds) ? Boolean.FALSE : null;
  }

  private static @Nullable Boolean outcome(Instruction test, Object tested) {
    return switch (test.op()) {
      case NOT -> tested == Constant.FALSE;
      case IS_CLASS -> tested.equals(test.attribute());
      case IS_KIND -> null;
      case IS_SHAPE -> {
        String wanted = test.attribute(Shape.class).className();
        yield (wanted == null || wanted.equals(tested)) ? null : Boolean.FALSE;
      }
      default -> isEqual(tested, test.operand(1));
    };
  }

  private static @Nullable Boolean isEqual(Object sort, Value other) {
    if (other instanceof Constant.Numeric number) {
      return sort instanceof Constant.Numeric own && own.value() == number.value();
    }
    return (other instanceof Constant && other.type().isOnly(Kinds.SCALAR))
        ? Boolean.valueOf(sort.equals(other == Constant.MISSING ? Constant.NULL : other))
        : null;
  }
}
