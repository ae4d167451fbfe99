package codelang.codegen.own;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Liveness;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Packings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Says what keeps each counted value of a function alive.
 *
 * <p>Some values outlive the call: constants, borrowed parameters, globals that the function never
 * writes, and their parts. Any other part, or global, is borrowed from what it was read from unless
 * that may be consumed or overwritten while the part is still needed. Everything else owns a
 * reference.
 */
final class Owners {
  private final Function function;
  private final CallGraph graph;
  private final Set<Register> lasting = new HashSet<>();
  private final Set<Register> retained = new HashSet<>();

  Owners(Cfg cfg, CallGraph graph, Packings packings) {
    this.function = cfg.function();
    this.graph = graph;
    function.forEachInstruction(
        read ->
            read.results().stream()
                .filter(part -> isFleeting(part, packings))
                .forEach(retained::add));
    findLasting(cfg);
    retainEndangeredParts(cfg);
    retainSiblingsOfUpdatedParts(cfg);
  }

  /** The register whose reference keeps a value alive, or null if it needs none of ours. */
  @Nullable Register of(Value value) {
    Register register = mortal(value);
    if (register == null || !isRead(register) || retained.contains(register)) {
      return register;
    }
    Register whole = whole(register);
    return whole == null ? null : of(whole);
  }

  /** Whether a value holds a reference itself, and so can give it away. */
  boolean owns(Value value) {
    Register owner = of(value);
    return owner != null && owner == Aliases.unguarded(value);
  }

  /** Whether a result that its instruction only lends must be retained at once. */
  boolean isRetained(Register result) {
    return retained.contains(result);
  }

  private @Nullable Register mortal(Value value) {
    return value.type().mayBe(Kinds.COUNTED)
            && Aliases.unguarded(value) instanceof Register register
            && register.type().mayBe(Kinds.COUNTED)
            && !lasting.contains(register)
        ? register
        : null;
  }

  private static boolean isRead(Register register) {
    Instruction definition = register.definition();
    return definition != null && (definition.op().isProjection() || definition.op() == Op.LOAD);
  }

  /** What a part was read from. */
  private @Nullable Register whole(Register part) {
    Instruction definition = part.definition();
    return definition != null && definition.op().isProjection()
        ? mortal(definition.operand(0))
        : null;
  }

  /**
   * Whether a value may be a record that its array holds inline, and so lends only for a moment.
   */
  static boolean isFleeting(Value value, Packings packings) {
    Instruction read = value instanceof Register register ? register.definition() : null;
    return read != null
        && read.op().isProjection()
        && read.op() != Op.KEY_AT
        && read.op() != Op.FIELD
        && value.type().mayBe(Kinds.OBJECT)
        && packings.mayInclude(read.type(0));
  }

  /** Assumes that every read and block parameter lasts, and strikes out those that cannot. */
  private void findLasting(Cfg cfg) {
    var candidates = new ArrayList<Register>();
    for (Block block : function.blocks()) {
      candidates.addAll(block.parameters());
      for (Instruction instruction : block.instructions()) {
        if (!instruction.results().isEmpty() && isRead(instruction.result())) {
          candidates.add(instruction.result());
        }
      }
    }
    candidates.removeIf(
        candidate -> !candidate.type().mayBe(Kinds.COUNTED) || retained.contains(candidate));
    lasting.addAll(candidates);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Register candidate : candidates) {
        if (lasting.contains(candidate) && !lasts(candidate, cfg)) {
          lasting.remove(candidate);
          changed = true;
        }
      }
    }
  }

  private boolean lasts(Register register, Cfg cfg) {
    Instruction definition = register.definition();
    if (definition != null) {
      return definition.op() == Op.LOAD
          ? !graph.mayWrite(function, definition.attribute(Global.class))
          : whole(register) == null;
    }
    if (register.block() == function.entry()) {
      return !function.ownedParameters().get(function.parameters().indexOf(register));
    }
    return cfg.arguments(register).stream().allMatch(argument -> mortal(argument) == null);
  }

  private @Nullable Register mortalRead(Value value) {
    Register register = mortal(value);
    return register != null && isRead(register) ? register : null;
  }

  private void retainEndangeredParts(Cfg cfg) {
    var liveness = new Liveness(cfg, (user, used) -> mortalRead(used));
    for (Block block : function.blocks()) {
      var live = new HashSet<Register>();
      for (Edge edge : block.edges()) {
        List<Register> surviving = liveness.in(edge.target());
        edge.arguments().forEach(argument -> retainPartsOf(argument, surviving));
        live.addAll(surviving);
        edge.arguments().forEach(argument -> addRead(live, argument));
      }
      List<Instruction> instructions = block.instructions();
      for (int i = instructions.size() - 1; i >= 0; i--) {
        Instruction instruction = instructions.get(i);
        instruction.results().forEach(live::remove);
        retainEndangeredBy(instruction, live);
        instruction.operands().forEach(operand -> addRead(live, operand));
      }
    }
  }

  private void addRead(Set<Register> live, Value value) {
    Register read = mortalRead(value);
    if (read != null) {
      live.add(read);
    }
  }

  /** A part that the instruction consumes is retained first anyway, so only borrowed ones count. */
  private void retainEndangeredBy(Instruction instruction, Set<Register> live) {
    List<Value> operands = instruction.operands();
    for (int i = 0; i < operands.size(); i++) {
      if (!Consumption.consumes(instruction, i)) {
        addRead(live, operands.get(i));
      }
    }
    for (int i = 0; i < operands.size(); i++) {
      if (Consumption.consumes(instruction, i)) {
        retainPartsOf(operands.get(i), live);
      }
    }
    if (instruction.op().hasEffect()) {
      for (Register part : live) {
        Instruction load = Instruction.behind(outermost(part), Op.LOAD);
        if (load != null && graph.mayWrite(instruction, load.attribute(Global.class))) {
          retained.add(part);
        }
      }
    }
  }

  private Register outermost(Register part) {
    Register whole = whole(part);
    return whole == null ? part : outermost(whole);
  }

  private void retainPartsOf(Value consumed, Collection<Register> live) {
    Register victim = mortal(consumed);
    if (victim == null) {
      return;
    }
    for (Register part : live) {
      for (Register whole = whole(part); whole != null; whole = whole(whole)) {
        if (whole == victim) {
          retained.add(part);
        }
      }
    }
  }

  /** A field that is still borrowed would keep its record alive, and so an updated field shared. */
  private void retainSiblingsOfUpdatedParts(Cfg cfg) {
    var emptied = new HashSet<Register>();
    var liveness =
        new Liveness(cfg, (user, used) -> user.op().isProjection() ? null : mortal(used));
    for (Block block : function.blocks()) {
      for (Instruction instruction : block.instructions()) {
        for (int i = 0; i < instruction.operands().size(); i++) {
          if (Consumption.updates(instruction, i)) {
            addDyingWholes(
                instruction.operand(i),
                whole ->
                    liveness.isLiveAfter(
                        block, instruction, whole, edge -> !edge.target().isCold()),
                emptied);
          }
        }
      }
      for (Edge edge : block.edges()) {
        for (Value argument : edge.target().isCold() ? List.<Value>of() : edge.arguments()) {
          addDyingWholes(
              argument,
              whole -> liveness.isLiveIn(edge.target(), whole) || edge.arguments().contains(whole),
              emptied);
        }
      }
    }
    for (Instruction read :
        emptied.isEmpty() ? List.<Instruction>of() : function.instructions(Op.FIELD)) {
      if (mortal(read.result()) != null && emptied.contains(whole(read.result()))) {
        retained.add(read.result());
      }
    }
  }

  /** Adds what a part was read from, unless one of those lives on and so shares it anyway. */
  private void addDyingWholes(Value value, Predicate<Register> livesOn, Set<Register> wholes) {
    Register part = mortalRead(value);
    var found = new ArrayList<Register>(0);
    for (Register whole = part == null ? null : whole(part); whole != null; whole = whole(whole)) {
      found.add(whole);
    }
    if (!found.isEmpty() && !livesOn.test(found.get(found.size() - 1))) {
      wholes.addAll(found);
    }
  }
}
