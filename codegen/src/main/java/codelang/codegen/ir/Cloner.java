package codelang.codegen.ir;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Copies blocks into a function, with fresh registers for those that they define. */
public final class Cloner {
  private final Function destination;
  private final Map<Block, Block> blocks = new LinkedHashMap<>();
  private final Map<Value, Register> registers = new HashMap<>();

  /** An edge that leaves the blocks still leads to its old target. */
  public Cloner(Collection<Block> originals, Function destination) {
    this.destination = destination;
    for (Block original : originals) {
      Block copy = destination.newBlock(original.isCold());
      blocks.put(original, copy);
      original.parameters().forEach(parameter -> copy.parameters().add(fresh(parameter)));
      original.instructions().forEach(instruction -> instruction.results().forEach(this::fresh));
    }
    blocks.forEach(
        (original, copy) -> original.instructions().forEach(each -> copy.add(copy(each))));
  }

  /** A new function that does what another does. */
  public static Function copy(Function original, String name) {
    var copy = new Function(name, original.role());
    copy.setHeader(original.header());
    copy.setHot(original.isHot());
    copy.setTier(original.tier());
    Cloner unused = new Cloner(original.blocks(), copy);
    copy.dropEntry();
    return copy;
  }

  private Register fresh(Register original) {
    Register copy = destination.newRegister(original.name());
    copy.setType(original.type());
    registers.put(original, copy);
    return copy;
  }

  private Instruction copy(Instruction original) {
    var copy =
        new Instruction(
            original.op(), original.attribute(), original.operands(), original.results());
    for (Edge edge : original.edges()) {
      copy.edges()
          .add(new Edge(blocks.getOrDefault(edge.target(), edge.target()), edge.arguments()));
    }
    copy.replaceUses(this::copyOf);
    copy.results().replaceAll(result -> Objects.requireNonNull(registers.get(result)));
    return copy.at(original.site());
  }

  public Block copyOf(Block original) {
    return Objects.requireNonNull(blocks.get(original));
  }

  /** A value that the blocks do not define stands for itself. */
  public Value copyOf(Value original) {
    Register copy = registers.get(original);
    return copy == null ? original : copy;
  }

  public Collection<Block> copies() {
    return blocks.values();
  }
}
