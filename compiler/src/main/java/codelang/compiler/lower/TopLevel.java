package codelang.compiler.lower;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Op;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lowers the top level. A long one is cut into parts that run in turn, because a C compiler's time
 * grows faster than a function's length. A variable that a later part uses becomes a global.
 */
final class TopLevel {
  private static final int BLOCKS_PER_PART = 1200;

  private final Lowering program;
  private final List<Frame> parts = new ArrayList<>();
  private final Map<Variable, Frame> homes = new HashMap<>();
  private final Set<Variable> handedOn = new HashSet<>();

  TopLevel(Lowering program) {
    this.program = program;
    startPart();
  }

  void lower(List<Stmt> statements) {
    statements.forEach(this::lowerFlat);
    parts.forEach(part -> part.out().leave(Op.RETURN, List.of()));
  }

  private void lowerFlat(Stmt statement) {
    if (statement instanceof Stmt.Include include) {
      include.body().forEach(this::lowerFlat);
      return;
    }
    if (current().out().function().blockCount() > BLOCKS_PER_PART) {
      startPart();
    }
    List<Block> blocks = current().out().function().blocks();
    var own = new ArrayList<>(List.of(current().out().current()));
    int earlier = blocks.size();
    new Statements(current()).lower(List.of(statement));
    Drains.add(current());
    own.addAll(blocks.subList(earlier, blocks.size()));
    program.drains().prune(own);
  }

  private Frame current() {
    return parts.get(parts.size() - 1);
  }

  private void startPart() {
    String name = parts.isEmpty() ? "top level" : "top level " + (parts.size() + 1);
    parts.add(new Frame(program, program.add(new Function(name, Function.Role.TOP_LEVEL)), this));
  }

  /** Whether a variable belongs to an earlier part, which is then made to store it as it ends. */
  boolean isHandedOn(Variable variable, Frame user) {
    Frame home = homes.computeIfAbsent(variable, key -> user);
    if (home != user && handedOn.add(variable)) {
      home.out().perform(Op.STORE, program.global(variable), home.register(variable));
    }
    return home != user;
  }
}
