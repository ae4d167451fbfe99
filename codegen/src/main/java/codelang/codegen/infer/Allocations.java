package codelang.codegen.infer;

import codelang.codegen.ir.Instruction;
import codelang.codegen.type.Cell;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * The cells of the containers that instructions make. Each instruction keeps its own from run to
 * run.
 */
final class Allocations {
  private final Map<Instruction, Map<Object, Cell>> cells = new HashMap<>();
  private final Map<Instruction, Map<Shape, RecordType>> closed = new HashMap<>();
  private final Map<Instruction, Map<Shape, RecordType>> open = new HashMap<>();

  /** An instruction that makes several kinds of array tells them apart by their purposes. */
  Cell elements(Instruction instruction, Object purpose) {
    return cells
        .computeIfAbsent(instruction, key -> new IdentityHashMap<>(2))
        .computeIfAbsent(purpose, key -> new Cell());
  }

  RecordType closed(Instruction instruction, Shape shape, Shape origin) {
    return closed
        .computeIfAbsent(instruction, key -> new HashMap<>(2))
        .computeIfAbsent(shape, key -> RecordType.closed(shape, origin));
  }

  RecordType open(Instruction instruction, Shape shape) {
    return open.computeIfAbsent(instruction, key -> new HashMap<>(2))
        .computeIfAbsent(shape, RecordType::open);
  }
}
