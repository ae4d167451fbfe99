package codelang.codegen.ir;

import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A handler, a stretch of the top level, or glue. Its parameters are its first block's. */
public final class Function {
  /** Who calls a function. */
  public enum Role {
    /** The runtime, once, at the start. */
    TOP_LEVEL,
    /** Other functions; its name is its class. */
    HANDLER,
    /** Other functions, to find a handler by a particle's class. */
    DISPATCHER,
    /** The runtime, at any time, with values that it gives up. */
    ENTRY;

    public boolean isRoot() {
      return this == TOP_LEVEL || this == ENTRY;
    }
  }

  private final String name;
  private final Role role;
  private final List<Block> blocks = new ArrayList<>();
  private final BitSet ownedParameters = new BitSet();

  /** Apart from the list, since a thread that compiles a caller reads it while that is sorted. */
  private Block entry;

  private List<Type> resultTypes;
  private List<Type> entryTypes = List.of();
  private @Nullable Site header;
  private boolean hot;
  private boolean isSeparate;
  private Tier tier = Tier.COLD;
  private int registerCount;
  private int blockCount;

  /** The name is unique in the program. */
  public Function(String name, Role role) {
    this.name = name;
    this.role = role;
    resultTypes = role == Role.TOP_LEVEL ? List.of() : List.of(Type.ANY);
    entry = newBlock(false);
  }

  public String name() {
    return name;
  }

  public Role role() {
    return role;
  }

  /** Where a handler is defined; null for any other function. */
  public @Nullable Site header() {
    return header;
  }

  public void setHeader(@Nullable Site header) {
    this.header = header;
  }

  /** The entry comes first, and no edge leads to it. */
  public List<Block> blocks() {
    return blocks;
  }

  public Block entry() {
    return entry;
  }

  /** Drops the entry, for the block after it. */
  void dropEntry() {
    blocks.remove(0);
    entry = blocks.get(0);
  }

  public List<Register> parameters() {
    return entry().parameters();
  }

  /** The parameters whose references the caller gives up. */
  public BitSet ownedParameters() {
    return ownedParameters;
  }

  public List<Type> resultTypes() {
    return resultTypes;
  }

  public void setResultTypes(List<Type> types) {
    resultTypes = List.copyOf(types);
  }

  /** For an entry, what the runtime may pass as each parameter. */
  public List<Type> entryTypes() {
    return entryTypes;
  }

  public void setEntryTypes(List<Type> types) {
    entryTypes = List.copyOf(types);
  }

  /** Whether it may be called many times. */
  public boolean isHot() {
    return hot;
  }

  public void setHot(boolean hot) {
    this.hot = hot;
  }

  /**
   * Whether it is compiled apart from its callers. They then know nothing of its body, so it owns
   * every parameter and is taken to escape.
   */
  public boolean isSeparate() {
    return isSeparate;
  }

  public void separate() {
    isSeparate = true;
    ownedParameters.set(0, parameters().size());
  }

  public Tier tier() {
    return tier;
  }

  public void setTier(Tier tier) {
    this.tier = tier;
  }

  public Register newRegister(String variable) {
    return new Register(registerCount++, variable);
  }

  public Register newRegister() {
    return newRegister("");
  }

  /** One more than the greatest id of any register, or of any block. */
  public int registerCount() {
    return registerCount;
  }

  public int blockCount() {
    return blockCount;
  }

  public Block newBlock(boolean cold) {
    var block = new Block(blockCount++, cold);
    blocks.add(block);
    return block;
  }

  /** Moves a block's instructions from {@code index} on to a new block, leaving it unfinished. */
  public Block split(Block block, int index) {
    Block rest = newBlock(block.isCold());
    List<Instruction> tail = block.instructions().subList(index, block.instructions().size());
    rest.instructions().addAll(tail);
    tail.clear();
    return rest;
  }

  /** Puts an empty block on an edge out of {@code from}. */
  public Block splitEdge(Block from, Edge edge) {
    Block middle = newBlock(from.isCold() || edge.target().isCold());
    middle.add(Instruction.jump(edge.copy()));
    edge.redirect(middle);
    return middle;
  }

  /** Drops the blocks that cannot be reached, and puts the rest in reverse postorder. */
  public void sortBlocks() {
    blocks.clear();
    search(entry, new boolean[blockCount]);
    Collections.reverse(blocks);
  }

  /** Takes later edges first, so that in reverse postorder success directly follows its test. */
  private void search(Block block, boolean[] seen) {
    seen[block.id()] = true;
    List<Edge> edges = block.edges();
    for (int i = edges.size() - 1; i >= 0; i--) {
      if (!seen[edges.get(i).target().id()]) {
        search(edges.get(i).target(), seen);
      }
    }
    blocks.add(block);
  }

  /**
   * Numbers blocks and registers in order. It must be in SSA form, and no table may hold either.
   */
  public void renumber() {
    blockCount = 0;
    registerCount = 0;
    for (Block block : blocks) {
      block.renumber(blockCount++);
      block.parameters().forEach(parameter -> parameter.renumber(registerCount++));
      for (Instruction instruction : block.instructions()) {
        instruction.results().forEach(result -> result.renumber(registerCount++));
      }
    }
  }

  /** Its instructions of one operation, in order. */
  public List<Instruction> instructions(Op op) {
    var found = new ArrayList<Instruction>();
    forEachInstruction(
        instruction -> {
          if (instruction.op() == op) {
            found.add(instruction);
          }
        });
    return found;
  }

  public void forEachInstruction(Consumer<Instruction> visitor) {
    for (Block block : blocks) {
      block.instructions().forEach(visitor);
    }
  }

  public boolean mayEscape() {
    for (Block block : blocks) {
      if (block.last().op() == Op.ESCAPE) {
        return true;
      }
    }
    return false;
  }

  /** How many instructions it has outside cold blocks, jumps aside. */
  public int size() {
    int size = 0;
    for (Block block : blocks) {
      if (!block.isCold()) {
        size += block.instructions().size() - (block.last().op() == Op.JUMP ? 1 : 0);
      }
    }
    return size;
  }

  @Override
  public String toString() {
    return name;
  }
}
