package codelang.compiler.library;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import codelang.harness.Workspace;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModules;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Workspaces fit for testing bundled modules. */
public final class Libraries {
  private static final Pattern LINK = Pattern.compile("link \"(\\w+)\"");

  private Libraries() {}

  /** Skips the test unless the bundled modules that this source links can be built. */
  public static Workspace linkedBy(Workspace workspace, String source) {
    Stream<String> names = LINK.matcher(source).results().map(link -> link.group(1));
    return needing(workspace, names.filter(BundledModules.NAMES::contains).toArray(String[]::new));
  }

  /** Skips the test unless the machine has the system libraries that these modules need. */
  public static Workspace needing(Workspace workspace, String... modules) {
    for (String module : modules) {
      for (BundledModule.SystemPackage needed : new BundledModules().get(module).packages()) {
        int status = workspace.exec("pkg-config", "--exists", needed.pkgConfigName()).status();
        assumeTrue(status == 0, needed.debianName() + " is not installed");
      }
    }
    return workspace;
  }

  /** Builds under the named sanitizer: "address", which brings "undefined" along, or "thread". */
  static Workspace under(String sanitizer, Workspace workspace) {
    return sanitizer.equals("thread")
        ? workspace.with("CFLAGS", "-O1 -fsanitize=thread")
        : workspace.sanitized();
  }
}
