package codelang.codegen.opt;

import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Follows the values that a host sends, of which nothing is known, through the calls of a program.
 * Each value has a <em>depth</em>: how far down in it the first such value may be. This is an
 * estimate, on which no result depends.
 */
final class Foreignness {
  /** The depth of a value that holds nothing from a host. */
  private static final int NONE = 4;

  private static final int MOST_VERSIONS = 4;

  /** A function, as called with arguments of these depths. */
  record Version(Function function, List<Integer> depths) {
    boolean isOriginal() {
      return function.role().isRoot() || depths.stream().allMatch(depth -> depth == NONE);
    }
  }

  private static final class Findings {
    final Map<Instruction, Version> callees = new HashMap<>();
    int answerDepth = NONE;
  }

  private final Map<Version, Findings> versions = new LinkedHashMap<>();
  private final Map<Function, Integer> counts = new HashMap<>();
  private boolean changed = true;

  /** Starts from the entries, whose parameters are a host's. */
  Foreignness(List<Function> entries) {
    entries.forEach(entry -> versions.put(allForeign(entry), new Findings()));
    while (changed) {
      changed = false;
      List.copyOf(versions.keySet()).forEach(this::follow);
    }
  }

  static Version allForeign(Function function) {
    return new Version(function, Collections.nCopies(function.parameters().size(), 0));
  }

  int sizeOfCopies() {
    return versions.keySet().stream()
        .mapToInt(each -> each.isOriginal() ? 0 : each.function().size())
        .sum();
  }

  /** The version that each call in a version is of. */
  Map<Instruction, Version> callees(Version version) {
    return Objects.requireNonNull(versions.get(version)).callees;
  }

  private void follow(Version version) {
    Findings findings = Objects.requireNonNull(versions.get(version));
    Function function = version.function();
    var depths = new int[function.registerCount()];
    Arrays.fill(depths, NONE);
    for (int i = 0; i < version.depths().size(); i++) {
      lower(depths, function.parameters().get(i), version.depths().get(i));
    }
    for (int[] before = {}; !Arrays.equals(before, depths); ) {
      before = depths.clone();
      function.forEachInstruction(instruction -> step(instruction, depths, findings));
    }
  }

  private void step(Instruction instruction, int[] depths, Findings findings) {
    var operands = new ArrayList<Integer>();
    for (int i = 0; i < instruction.operands().size(); i++) {
      operands.add(
          instruction.type(i).mayBe(Kinds.CONTAINER)
              ? depth(depths, instruction.operand(i))
              : NONE);
    }
    if (instruction.op() == Op.CALL) {
      Version callee = version(instruction.attribute(Function.class), operands);
      findings.callees.put(instruction, callee);
      lower(depths, instruction.result(), Objects.requireNonNull(versions.get(callee)).answerDepth);
    } else if (instruction.op() == Op.RETURN && operands.get(0) < findings.answerDepth) {
      findings.answerDepth = operands.get(0);
      changed = true;
    } else {
      for (int i = 0; i < operands.size(); i++) {
        for (int result = 0; result < instruction.results().size(); result++) {
          lower(
              depths,
              instruction.results().get(result),
              through(instruction.op(), i, result, operands.get(i)));
        }
      }
    }
    for (Edge edge : instruction.edges()) {
      for (int i = 0; i < edge.arguments().size(); i++) {
        lower(depths, edge.target().parameters().get(i), depth(depths, edge.arguments().get(i)));
      }
    }
  }

  /** The depth that one operand gives one result. */
  private static int through(Op op, int operand, int result, int depth) {
    int inside = depth == NONE ? NONE : Math.min(depth + 1, NONE - 1);
    int part = depth == NONE ? NONE : Math.max(depth - 1, 0);
    return switch (op) {
      case MAKE_ARRAY, MAKE_RECORD, MAKE_OBJECT -> inside;
      case FILL -> operand == 0 ? inside : NONE;
      case PUSH, SPLICE_ELEMENT -> operand == 0 ? depth : inside;
      case SET -> operand == 0 ? depth : operand == 2 ? inside : NONE;
      case FIELD, INDEX, REACH, VALUE_AT -> operand == 0 ? part : NONE;
      case OPEN -> operand != 0 ? NONE : result == 0 ? depth : part;

      default -> depth;
    };
  }

  private Version version(Function function, List<Integer> depths) {
    var version = new Version(function, depths);
    if (!versions.containsKey(version)
        && !version.isOriginal()
        && counts.merge(function, 1, Integer::sum) > MOST_VERSIONS) {
      version = allForeign(function);
    }
    changed |= versions.putIfAbsent(version, new Findings()) == null;
    return version;
  }

  private static int depth(int[] depths, Value value) {
    return value instanceof Register register ? depths[register.id()] : NONE;
  }

  private static void lower(int[] depths, Register register, int depth) {
    if (register.type().mayBe(Kinds.CONTAINER)) {
      depths[register.id()] = Math.min(depths[register.id()], depth);
    }
  }
}
