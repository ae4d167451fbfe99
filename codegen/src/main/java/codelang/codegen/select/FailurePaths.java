package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Site;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Records where a failure happened. The failures that go on to the same block share one call of the
 * runtime, and each only leaves its site in a variable.
 */
final class FailurePaths {
  private final Body body;
  private final Cfg cfg;
  private final Map<String, List<Statement>> shared = new LinkedHashMap<>();

  FailurePaths(Body body, Cfg cfg) {
    this.body = body;
    this.cfg = cfg;
  }

  /** Takes the exit of an instruction whose Exception is pending. */
  void fail(Instruction failing) {
    Site site = failing.site();
    Edge exit = failing.exit();
    Expr place = site == null ? Expr.NULL : body.unit().site(site);
    boolean inHandler = site != null && site.inHandler();
    if (!exit.arguments().isEmpty() || cfg.onlyArrival(exit.target()) != null) {
      recordAndFollow(place, inHandler, exit);
      return;
    }
    Expr variable = body.locals().scratch("const CodeRtSite *", "site");
    String label = (inHandler ? "fail_" : "stop_") + exit.target();
    if (!shared.containsKey(label)) {
      shared.put(label, body.collect(() -> recordAndFollow(variable, inHandler, exit)));
    }
    body.assign(variable, place);
    body.add(new Statement.Goto(label));
  }

  private void recordAndFollow(Expr place, boolean inHandler, Edge exit) {
    body.run(call("code_rt_failed_at", place, inHandler ? Expr.TRUE : Expr.FALSE));
    body.follow(exit);
  }

  /** Adds the shared calls, after all the blocks. */
  void finish() {
    shared.forEach(
        (label, statements) -> {
          body.add(new Statement.Target(label));
          statements.forEach(body::add);
        });
  }
}
