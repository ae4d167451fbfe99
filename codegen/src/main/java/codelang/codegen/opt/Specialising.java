package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.MathFunction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Replaces an operation by a narrower one where its operands' types allow. */
public final class Specialising {
  /** A merge with more fields than this stays one call. */
  private static final int MOST_MERGED_FIELDS = 16;

  private final Function function;
  private final Cfg cfg;
  private final Uses uses;
  private final Set<Shape> compiled;

  private Specialising(Function function, Set<Shape> compiled) {
    this.compiled = compiled;
    this.function = function;
    cfg = new Cfg(function);
    uses = new Uses(function);
  }

  public static void run(Function function, Set<Shape> compiled) {
    var pass = new Specialising(function, compiled);
    for (Block block : function.blocks()) {
      for (Instruction instruction : List.copyOf(block.instructions())) {
        pass.specialise(block, instruction);
      }
    }
  }

  private void specialise(Block block, Instruction instruction) {
    Type first = instruction.operands().isEmpty() ? Type.NOTHING : instruction.type(0);
    switch (instruction.op()) {
      case ADD -> add(block, instruction);
      case JOIN -> join(block, instruction);
      case OPEN -> open(block, instruction);
      case SET -> addField(block, instruction);
      case EQUAL -> compare(block, instruction);
      case INDEX, REACH -> {
        if (!instruction.hasExit() && first.isOnly(Kinds.OBJECT) && instruction.text(1) != null) {
          instruction.setOp(Op.FIELD);
        }
      }
      case KEY_AT, VALUE_AT -> {
        if (first.isOnly(Kinds.ARRAY)
            && (instruction.op() == Op.KEY_AT || first.arrays().counting())) {
          instruction.becomeCopyOf(instruction.operand(1));
        }
      }
      case GUARD, IN_BOUNDS -> {
        if (!instruction.hasExit()) {
          instruction.becomeCopyOf(instruction.operand(0));
        }
      }
      case MATH -> {
        if (!instruction.hasExit()
            && instruction.attribute(MathFunction.class).isRounding()
            && first.isInteger()) {
          instruction.becomeCopyOf(instruction.operand(0));
        } else {
          floorQuotient(instruction);
        }
      }
      case FIELD, DISPATCH -> lookPastAddedField(instruction);
      case DROPPED -> {
        if (first.entries() == null && first.record(Shape.EXCEPTION) == null) {
          block.instructions().remove(instruction);
        }
      }
      default -> {}
    }
  }

  private void add(Block block, Instruction add) {
    Type a = add.type(0);
    Type b = add.type(1);
    Shape fields = b.onlyShape();
    if (a.isOnly(Kinds.SCALAR)
        && b.isOnly(Kinds.SCALAR)
        && (a.isOnly(Kinds.STRING) || b.isOnly(Kinds.STRING))) {
      add.setOp(Op.JOIN);
      join(block, add);
    } else if (a.isOnly(Kinds.ARRAY)) {
      Instruction literal = Instruction.behind(add.operand(1), Op.MAKE_ARRAY);
      if (!b.mayBe(Kinds.ARRAY)) {
        add.setOp(Op.PUSH);
      } else if (literal != null && literal.operands().size() == 1) {
        add.become(Op.PUSH, null, List.of(add.operand(0), literal.operand(0)));
      }
    } else if (a.without(Kinds.NULL).isOnlyRecords()
        && fields != null
        && fields.className() == null
        && fields.size() <= MOST_MERGED_FIELDS) {
      setEach(block, add, fields);
    } else if (a.isOnly(Kinds.NUMBER) && !add.hasExit()) {
      Instruction negation = Instruction.behind(add.operand(1), Op.NEGATE);
      if (negation != null) {
        add.become(Op.SUBTRACT, null, List.of(add.operand(0), negation.operand(0)));
      }
    }
  }

  /** An object that has once left the compiled shapes need not come back to them. */
  private void compileEachStep(Shape start, Shape fields) {
    Shape shape = start;
    for (String key : fields.keys()) {
      if (shape.slot(key) < 0) {
        shape = shape.with(key);
        compiled.add(shape);
      }
    }
  }

  /** A record repeats no key, so merging into it is setting one field after another. */
  private void setEach(Block block, Instruction merge, Shape fields) {
    merge.type(0).records().forEach(start -> compileEachStep(start.shape(), fields));
    var steps = new ArrayList<Instruction>();
    Value record = merge.operand(0);
    for (String name : fields.keys()) {
      Register value = function.newRegister();
      Register next = function.newRegister();
      steps.add(
          0, Instruction.defining(value, Op.FIELD, null, merge.operand(1), Constant.of(name)));
      steps.add(Instruction.defining(next, Op.SET, null, record, Constant.of(name), value));
      record = next;
    }
    steps.add(Instruction.copy(merge.results().remove(0), record));
    Block after = merge.hasExit() ? merge.next().target() : block;
    after.instructions().addAll(after.instructions().indexOf(merge) + 1, steps);
    // Only the kind matters to the check, and the fields' own record may now never need making.
    Register anyObject = function.newRegister();
    block.addBefore(
        merge, Instruction.defining(anyObject, Op.MAKE_RECORD, new Shape(null, List.of())));
    merge.setOp(Op.CHECK_ADD);
    merge.operands().set(1, anyObject);
    after.claim();
  }

  /** Joins the parts of inner joins directly, and starts from a String that can grow in place. */
  private void join(Block block, Instruction join) {
    var parts = new ArrayList<Value>();
    for (Value part : join.operands()) {
      Instruction inner = Instruction.behind(part, Op.JOIN);
      if (inner != null
          && uses.of(inner.result()).size() == 1
          && cfg.leadsTo(inner.result().block(), block)) {
        parts.addAll(inner.operands());
        if (inner.hasExit()) {
          inner.result().block().dropExit();
        }
      } else {
        parts.add(part);
      }
    }
    parts.removeIf(Constant.of("")::equals);
    if (parts.isEmpty() || !parts.get(0).type().mayBe(Kinds.STRING)) {
      parts.add(0, Constant.of(""));
    }
    if (!parts.equals(join.operands())) {
      join.become(Op.JOIN, null, parts);
    }
  }

  /** A part that is likely a Number gains nothing from being moved out. */
  private void open(Block block, Instruction open) {
    Register part = open.results().get(1);
    if (part.type().mayBe(Kinds.COUNTED) && part.type().likely() != Kinds.NUMBER) {
      return;
    }
    Op read = open.text(1) != null ? Op.FIELD : Op.INDEX;
    open.results().remove(part);
    block.addBefore(open, new Instruction(read, null, open.operands(), List.of(part)));
    open.becomeCopyOf(open.operand(0));
    block.claim();
  }

  /** The floor of a quotient is {@code Div}, which can stay in integers. */
  private static void floorQuotient(Instruction math) {
    Instruction divide = Instruction.behind(math.operand(0), Op.DIVIDE);
    if (math.attribute() == MathFunction.FLOOR && divide != null && divide.type(1).isInteger()) {
      math.become(Op.MATH, MathFunction.DIV, divide.operands());
    }
  }

  /** A record that gains a field needs a new block anyway, and its new shape is known. */
  private void addField(Block block, Instruction set) {
    Shape shape = set.type(0).onlyShape();
    String key = set.text(1);
    if (shape != null
        && key != null
        && !set.hasExit()
        && shape.slot(key) < 0
        && !key.equals(Shape.CLASS_KEY)
        && shape.size() < MOST_MERGED_FIELDS) {
      var fields =
          new ArrayList<Value>(Records.readFields(function, block, set, set.operand(0), shape));
      fields.add(set.operand(2));
      set.become(
          Op.MAKE_RECORD, shape.with(key), Records.make(set.result(), shape, fields).operands());
    }
  }

  private void compare(Block block, Instruction equal) {
    Instruction literal = Instruction.behind(equal.operand(1), Op.MAKE_ARRAY);
    if (literal != null && literal.operands().isEmpty() && equal.type(0).isOnly(Kinds.ARRAY)) {
      Register length = function.newRegister();
      block.addBefore(equal, Instruction.defining(length, Op.LENGTH, null, equal.operand(0)));
      equal.become(Op.EQUAL, null, List.of(length, Constant.of(0)));
    }
    Instruction field = Instruction.behind(equal.operand(0), Op.FIELD);
    if (field != null && Shape.CLASS_KEY.equals(field.text(1)) && equal.text(1) != null) {
      equal.become(Op.IS_CLASS, equal.text(1), List.of(field.operand(0)));
    }
  }

  /** Adding a field copies the record, so whatever else is read can come from the original. */
  private static void lookPastAddedField(Instruction read) {
    Instruction set = Instruction.behind(read.operand(0), Op.SET);
    String added = set == null ? null : set.text(1);
    if (set == null
        || added == null
        || read.hasExit()
        || added.equals(Shape.CLASS_KEY)
        || !set.type(0).isOnlyRecords()) {
      return;
    }
    boolean isNew =
        set.type(0).records().stream().allMatch(record -> record.shape().slot(added) < 0);
    if (isNew && (read.op() == Op.DISPATCH || !added.equals(read.text(1)))) {
      read.operands().set(0, set.operand(0));
      read.setOperandTypes(null);
    }
  }
}
