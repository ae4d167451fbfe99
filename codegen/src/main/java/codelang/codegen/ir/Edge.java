package codelang.codegen.ir;

import java.util.ArrayList;
import java.util.List;

/** A transfer of control, which gives the target's parameters their values. */
public final class Edge {
  private Block target;
  private boolean possible = true;
  private final List<Value> arguments;

  public Edge(Block target, List<? extends Value> arguments) {
    this.target = target;
    this.arguments = new ArrayList<>(arguments);
  }

  public Edge(Block target) {
    this(target, List.of());
  }

  public Block target() {
    return target;
  }

  public List<Value> arguments() {
    return arguments;
  }

  /** Whether control can go this way, as far as the last inference could tell. */
  public boolean isPossible() {
    return possible;
  }

  public void setPossible(boolean possible) {
    this.possible = possible;
  }

  public Edge copy() {
    return new Edge(target, arguments);
  }

  /** Leads to a block without parameters instead. */
  public void redirect(Block other) {
    target = other;
    arguments.clear();
  }
}
