package codelang.compiler.linkage;

import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import java.util.ArrayList;
import java.util.List;

/** Lists statements together with all that are nested in them. */
final class Statements {
  private Statements() {}

  static List<Stmt> of(Program program) {
    var all = new ArrayList<Stmt>();
    collect(program.statements(), all);
    program.handlers().forEach(handler -> collect(handler.body(), all));
    return all;
  }

  static List<Stmt> of(Handler handler) {
    var all = new ArrayList<Stmt>();
    collect(handler.body(), all);
    return all;
  }

  private static void collect(List<Stmt> body, List<Stmt> all) {
    for (Stmt statement : body) {
      all.add(statement);
      collect(statement.body(), all);
    }
  }
}
