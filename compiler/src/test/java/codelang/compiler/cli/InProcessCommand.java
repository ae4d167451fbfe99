package codelang.compiler.cli;

import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Installation;
import codelang.harness.Checkout;
import codelang.harness.CodeCommand;
import codelang.harness.Outcome;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Gives the harness this checkout's compiler. */
public final class InProcessCommand implements CodeCommand {
  static final Installation INSTALLATION = new Installation(Checkout.BUILD, Checkout.RUNTIME);

  @Override
  public Outcome run(Path directory, Map<String, String> variables, List<String> arguments) {
    var environment = new Environment(directory, variables);
    var out = new StringWriter();
    var err = new StringWriter();
    var session =
        new Session(
            environment,
            INSTALLATION,
            environment.get("CODE_CACHE_DIR").map(environment::resolve).orElse(null),
            null,
            InputStream.nullInputStream(),
            new PrintWriter(out),
            false,
            new PrintWriter(err),
            false);
    int status = Main.run(session, arguments);
    return new Outcome(status, out.toString(), err.toString());
  }
}
