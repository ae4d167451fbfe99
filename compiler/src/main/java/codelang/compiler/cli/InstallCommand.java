package codelang.compiler.cli;

import codelang.compiler.driver.Failure;
import codelang.compiler.install.Installer;
import codelang.loader.SearchSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Install a module, or restore all that the lock pins.",
    customSynopsis = InstallCommand.SYNOPSIS)
final class InstallCommand implements Callable<Integer> {
  static final String SYNOPSIS = "code install [<name-or-url> [--global] [--platform <p>]]";

  private final Session session;

  @Parameters(
      arity = "0..1",
      paramLabel = "<name-or-url>",
      description = "A name from `code list`, or the URL of a manifest.")
  private @Nullable String reference;

  @Option(names = "--global", description = "Keep the files in ~/.code, not in the project.")
  private boolean global;

  @Option(
      names = "--platform",
      paramLabel = "<p>",
      description = "The platform to install for (default: this machine's).")
  private @Nullable String platform;

  InstallCommand(Session session) {
    this.session = session;
  }

  /** Returns an installer that shows its progress if there is a terminal to show it on. */
  static Installer installer(Session session) {
    PrintWriter progress =
        session.errIsTerminal() ? session.err() : new PrintWriter(Writer.nullWriter());
    return new Installer(session.environment(), session.out(), progress);
  }

  @Override
  public Integer call() throws IOException {
    if (reference != null) {
      String wanted = Objects.requireNonNullElse(platform, SearchSettings.platform());
      installer(session).install(reference, wanted, global);
      return 0;
    }
    if (global || platform != null) {
      throw new Failure("usage: " + SYNOPSIS);
    }
    return restoreAll(installer(session));
  }

  private int restoreAll(Installer installer) {
    int status = 0;
    for (String name : installer.installed()) {
      try {
        installer.restore(name);
      } catch (Failure | IOException e) {
        Main.report(session, e);
        status = 1;
      }
      session.out().flush();
    }
    return status;
  }
}
