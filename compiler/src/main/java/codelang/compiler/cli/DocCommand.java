package codelang.compiler.cli;

import codelang.compiler.doc.ModulePages;
import codelang.compiler.driver.Failure;
import codelang.loader.bundled.BundledModules;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Describe a bundled module's particles.")
final class DocCommand implements Callable<Integer> {
  private final Session session;

  @Parameters(arity = "0..1", paramLabel = "module", description = "Default: list them all.")
  private @Nullable String module;

  DocCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    var modules = new BundledModules();
    if (module == null) {
      session.out().print(ModulePages.index(modules.all()));
    } else if (BundledModules.NAMES.contains(module)) {
      session.out().print(ModulePages.page(modules.get(module)));
    } else {
      throw new Failure(
          "error: no bundled module is named '"
              + module
              + "' (there are: "
              + String.join(", ", BundledModules.NAMES)
              + ")");
    }
    return 0;
  }
}
