package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Gives up references in hot code. Where a type says what a dying container holds, it is freed by a
 * function written for that type, and not by the runtime's loop over unknown parts.
 */
final class Destructors {
  /** Deeper parts are left to the runtime, which also ends a recursive type. */
  private static final int DEEPEST = 3;

  private static final int MOST_SLOTS = 16;
  private static final int MOST_SHAPES = 6;
  private static final String DYING = "dying";

  private final Unit unit;

  /** The names of those that the unit has, by their keys. */
  private final Map<String, String> written = new HashMap<>();

  /** What releases one value, and a text that is the same for those that do it alike. */
  private record Release(List<Statement> statements, String key) {}

  Destructors(Unit unit) {
    this.unit = unit;
  }

  /** What releases a value that is held as {@code repr}. */
  List<Statement> release(Type type, Repr repr, Expr value) {
    return release(type, repr, value, 0).statements();
  }

  private Release release(Type type, Repr repr, Expr value, int depth) {
    Type counted = type.only(Kinds.COUNTED);
    Repr block = Repr.of(counted);
    if (counted.isNothing()) {
      return new Release(List.of(), "");
    } else if (block == Repr.BOXED) {
      String function =
          type.mayBe(Kinds.NUMBER)
              ? "code_rt_release"
              : counted.isOnly(Kinds.TEXT) ? "code_rt_release_string" : "code_rt_release_tagged";
      return new Release(
          List.of(new Statement.Evaluate(call(function, repr.convert(value, Repr.BOXED)))),
          function);
    }
    Expr pointer = repr.convert(value, block);
    Expr dies = new Expr.Prefix("--", pointer.arrow("count")).op("==", integer(0));
    String destructor = destructor(counted, depth);
    Statement destroy =
        destructor == null
            ? generic(block, pointer)
            : new Statement.Evaluate(call(destructor, pointer));
    Expr condition =
        repr == block ? dies : Selection.kindTest(Kinds.COUNTED, type, value).op("&&", dies);
    return new Release(
        List.of(new Statement.If(condition, List.of(destroy))),
        block + " " + destructor + type.mayBe(Kinds.NUMBER));
  }

  private static Statement generic(Repr block, Expr pointer) {
    return new Statement.Evaluate(call("code_rt_destroy", block.convert(pointer, Repr.BOXED)));
  }

  /** The function that frees the arrays, or the objects, of a type; null for the runtime's. */
  private @Nullable String destructor(Type type, int depth) {
    if (type.isOnly(Kinds.ARRAY)) {
      Type element = type.arrays().element();
      if (!element.mayBe(Kinds.COUNTED)) {
        return "code_rt_free_array";
      }
      return depth < DEEPEST && Kinds.isSingle(element.only(Kinds.COUNTED).kinds())
          ? ofArray(element, depth)
          : null;
    }
    List<RecordType> usual =
        type.records().stream().filter(record -> !record.isException()).toList();
    boolean isWorthIt =
        depth < DEEPEST
            && type.isClosed()
            && !usual.isEmpty()
            && usual.size() <= MOST_SHAPES
            && usual.stream().allMatch(record -> record.shape().size() <= MOST_SLOTS);
    return isWorthIt ? ofRecords(usual, usual.size() == type.records().size(), depth) : null;
  }

  /** A part is tested for being counted whatever its type, since it may have been moved out. */
  private String ofArray(Type element, int depth) {
    Expr dying = name(DYING);
    Release part =
        release(element, Repr.BOXED, Place.items("CodeRtValue", dying).at(name("i")), depth + 1);
    List<Statement> body =
        List.of(
            new Statement.If(dying.arrow("borrows"), leaveToRuntime(Repr.ARRAY)),
            new Statement.CountDown("i", call("code_rt_boxed_length", dying), part.statements()),
            new Statement.Evaluate(call("code_rt_free_array", dying)));
    return write("[" + part.key(), Repr.ARRAY, body);
  }

  /** It tells the records apart by their shapes, unless all are freed alike. */
  private String ofRecords(List<RecordType> records, boolean areAll, int depth) {
    List<Release> ways = records.stream().map(record -> ofRecord(record, depth)).toList();
    Release last = ways.get(ways.size() - 1);
    var body = new ArrayList<Statement>();
    var key = new StringJoiner(";");
    for (int i = 0; i < records.size(); i++) {
      if (!areAll || !ways.get(i).key().equals(last.key())) {
        Shape shape = records.get(i).shape();
        var statements = new ArrayList<>(ways.get(i).statements());
        statements.add(new Statement.Return(null));
        body.add(
            new Statement.If(name(DYING).arrow("shape").op("==", unit.shape(shape)), statements));
        key.add(unit.symbols().shape(shape) + ways.get(i).key());
      }
    }
    body.addAll(areAll ? last.statements() : List.of(generic(Repr.OBJECT, name(DYING))));
    return write(key.add(areAll ? last.key() : "").toString(), Repr.OBJECT, body);
  }

  private Release ofRecord(RecordType record, int depth) {
    Expr dying = name(DYING);
    int size = record.shape().size();
    var body = new ArrayList<Statement>();
    var key = new StringJoiner(",", "{", "}").add(Integer.toString(size));
    for (int slot = size - 1; slot >= record.shape().firstField(); slot--) {
      Release part =
          release(
              record.slots().get(slot).type(),
              Repr.BOXED,
              Place.slot(dying, integer(slot)),
              depth + 1);
      body.addAll(part.statements());
      if (!part.statements().isEmpty()) {
        key.add(slot + part.key());
      }
    }
    body.add(new Statement.Evaluate(call("code_rt_free_record", dying, integer(size))));
    return new Release(body, key.toString());
  }

  private static List<Statement> leaveToRuntime(Repr block) {
    return List.of(generic(block, name(DYING)), new Statement.Return(null));
  }

  private String write(String key, Repr block, List<Statement> body) {
    return written.computeIfAbsent(
        key,
        absent -> unit.helper("void", "destroy", List.of(block.declare(DYING)), List.of(), body));
  }
}
