package codelang.compiler.syntax;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The two facts about a file's own names that help to decide its edition. */
final class Declarations {
  private final Set<String> visible = new HashSet<>();
  private final List<String> introduced = new ArrayList<>();
  private @Nullable Name rebound;
  private boolean assignsUndeclaredName;

  private Declarations() {}

  static Declarations of(SyntaxFile file) {
    var declarations = new Declarations();
    declarations.visitAll(file.statements());
    return declarations;
  }

  /** The first name that a field list, loop or {@code get} shadows, which edition 2 forbids. */
  @Nullable Name rebound() {
    return rebound;
  }

  /** Whether an assignment introduces a name, which edition 1 forbids. */
  boolean assignsUndeclaredName() {
    return assignsUndeclaredName;
  }

  private void visitAll(List<StmtNode> statements) {
    for (StmtNode statement : statements) {
      introduceAround(statement);
      int outer = introduced.size();
      introduceInside(statement);
      visitAll(statement.body());
      while (introduced.size() > outer) {
        visible.remove(introduced.remove(introduced.size() - 1));
      }
    }
  }

  private void introduceAround(StmtNode statement) {
    if (statement instanceof StmtNode.Assign assign) {
      assignsUndeclaredName |= introduce(assign.name());
    } else if (statement instanceof StmtNode.Let let) {
      introduce(let.name());
    } else if (statement instanceof StmtNode.TopLevelLink link && link.alias() != null) {
      introduce(link.alias());
    } else if (statement instanceof StmtNode.Link link) {
      introduce(link.alias());
    } else if (statement instanceof StmtNode.Emit emit) {
      bind(emit.answer());
      bindAll(emit.fields() == null ? List.of() : emit.fields());
    }
  }

  private void introduceInside(StmtNode statement) {
    if (statement instanceof StmtNode.Handler handler) {
      bindAll(handler.fields());
    } else if (statement instanceof StmtNode.Loop loop && loop.iteration() != null) {
      Name key = loop.iteration().key();
      Name value = loop.iteration().value();
      bind(key == null || key.text().equals(value.text()) ? null : key);
      bind(value);
    }
  }

  private void bindAll(List<StmtNode.Field> fields) {
    for (StmtNode.Field field : fields) {
      bind(field.variable());
    }
  }

  private void bind(@Nullable Name name) {
    if (name != null && !introduce(name) && !name.text().equals("_") && rebound == null) {
      rebound = name;
    }
  }

  /** Returns whether the name is new. */
  private boolean introduce(Name name) {
    return visible.add(name.text()) && introduced.add(name.text());
  }
}
