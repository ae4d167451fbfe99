package codelang.compiler.resolve;

import codelang.compiler.syntax.Name;
import codelang.compiler.syntax.StmtNode;
import codelang.compiler.syntax.SyntaxFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which other file of the program has a top-level variable that one file cannot see. */
record Owners(List<SyntaxFile> files) {
  /** The help for an undefined variable, or null if no other file has it either. */
  @Nullable String helpFor(Name name) {
    for (SyntaxFile file : files) {
      if (file.source().equals(name.span().file())) {
        continue;
      }
      for (StmtNode statement : file.statements()) {
        if (introduces(statement, name.text())) {
          String path = file.source().displayPath();
          return statement instanceof StmtNode.Let let && let.exported()
              ? "'" + name.text() + "' is exported by " + path + "; link that above, without 'as'"
              : "'" + name.text() + "' is private to " + path + "; give that a handler to emit to";
        }
      }
    }
    return null;
  }

  private static boolean introduces(StmtNode statement, String name) {
    if (statement instanceof StmtNode.Emit emit) {
      return emit.fields() == null
          ? emit.answer() != null && emit.answer().text().equals(name)
          : emit.fields().stream().anyMatch(field -> field.variable().text().equals(name));
    } else if (statement instanceof StmtNode.Assign assign) {
      return !assign.adds() && assign.name().text().equals(name);
    }
    return statement instanceof StmtNode.Let let && let.name().text().equals(name);
  }
}
