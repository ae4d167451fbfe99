package codelang.codegen.ir;

import codelang.codegen.type.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A local name for a value. Between passes each has exactly one definition; lowering, and passes
 * that copy code, may give it several and then rebuild that form.
 */
public final class Register implements Value {
  private int id;
  private String name;
  private Type type = Type.ANY;
  private @Nullable Instruction definition;
  private @Nullable Block block;

  Register(int id, String name) {
    this.id = id;
    this.name = name;
  }

  /** A small number, unique in its function. */
  public int id() {
    return id;
  }

  /** The source variable that it stands for, or the empty string. */
  public String name() {
    return name;
  }

  /** Takes another's name if it has none, which keeps the IR and the C readable. */
  public void nameAfter(Register other) {
    name = name.isEmpty() ? other.name : name;
  }

  @Override
  public Type type() {
    return type;
  }

  public void setType(Type type) {
    this.type = type;
  }

  /** The instruction that defines it, or null for a block's parameter. */
  public @Nullable Instruction definition() {
    return definition;
  }

  /** The block that defines it, as of the last {@link Block#claim}. */
  public Block block() {
    return Objects.requireNonNull(block);
  }

  void renumber(int other) {
    id = other;
  }

  void define(Block block, @Nullable Instruction definition) {
    this.block = block;
    this.definition = definition;
  }

  /**
   * Equality is identity. This keeps the order of hash tables, and so the C, the same in each run.
   */
  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return name + "%" + id;
  }
}
