package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.choice;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import codelang.codegen.type.Cell;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies the shared records that hot code updates, by functions that know the size and which slots
 * may be counted.
 */
final class Copiers {
  private static final int MOST_SLOTS = 32;
  private static final String SHARED = "shared";
  private static final String COPY = "copy";

  private final Unit unit;

  /** The names of those that the unit has, by whether each slot may be counted. */
  private final Map<List<Boolean>, String> written = new HashMap<>();

  Copiers(Unit unit) {
    this.unit = unit;
  }

  /** An Object of a type, ready for a change to one slot. It consumes the Object. */
  Expr unshared(Type type, Expr object, int changed) {
    Shape shape = type.onlyShape();
    if (shape == null || shape.size() > MOST_SLOTS) {
      return call("code_rt_own_slot_take", object, integer(changed));
    }
    List<Boolean> counted = new ArrayList<>();
    for (Cell slot : type.records().get(0).slots()) {
      counted.add(slot.type().mayBe(Kinds.COUNTED));
    }
    return choice(
        call("CODE_RT_LIKELY", object.arrow("count").op("==", integer(1))),
        object,
        call(written.computeIfAbsent(counted, this::write), object));
  }

  private String write(List<Boolean> counted) {
    Expr shared = name(SHARED);
    Expr copy = name(COPY);
    var body = new ArrayList<Statement>();
    body.add(
        new Statement.Assign(
            copy, call("code_rt_record_new", shared.arrow("shape"), integer(counted.size()))));
    for (int slot = 0; slot < counted.size(); slot++) {
      Expr part = Place.slot(shared, integer(slot));
      body.add(
          new Statement.Assign(
              Place.slot(copy, integer(slot)),
              counted.get(slot) ? call("code_rt_retain", part) : part));
    }
    body.add(new Statement.Evaluate(new Expr.Postfix(shared.arrow("count"), "--")));
    body.add(new Statement.Return(copy));
    return unit.helper(
        "CODE_RT_OUT_OF_LINE " + Repr.OBJECT.type(),
        "copy",
        List.of(Repr.OBJECT.declare(SHARED)),
        List.of(Repr.OBJECT.declare(COPY)),
        body);
  }
}
