package codelang.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The {@code code} command, run in this JVM. The compiler's tests provide it as a service, so that
 * the harness depends on no part of the product and every module's tests can depend on the harness.
 */
public interface CodeCommand {
  Outcome run(Path directory, Map<String, String> variables, List<String> arguments);
}
