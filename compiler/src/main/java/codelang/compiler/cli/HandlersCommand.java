package codelang.compiler.cli;

import codelang.compiler.check.HandlersJson;
import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.resolve.Frontend;
import codelang.compiler.resolve.NativeLink;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Resolution;
import codelang.compiler.resolve.SavedSources;
import codelang.loader.LinkException;
import codelang.loader.LinkSearch;
import codelang.loader.bundled.BundledModules;
import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List a program's handlers and modules as JSON.")
final class HandlersCommand implements Callable<Integer> {
  private final Session session;

  @Mixin private ProgramPath path = new ProgramPath();

  HandlersCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws RefusedException {
    // A framework asks about one file of a program, in which names may well be undefined.
    Resolution resolution =
        Frontend.resolve(
            path.find(session.environment()).file(),
            new SavedSources(ProgramPath.settings(session.environment())));
    if (!resolution.loadErrors().isEmpty()) {
      throw new RefusedException(resolution.loadErrors());
    }
    session.out().print(HandlersJson.render(resolution, lockEntries(resolution.program())));
    return 0;
  }

  private Map<NativeLink, JsonObject> lockEntries(Program program) throws RefusedException {
    var search =
        new LinkSearch(
            ProgramPath.settings(session.environment()),
            BundledModules.NAMES::contains,
            program.inputs());
    var entries = new HashMap<NativeLink, JsonObject>();
    for (NativeLink link : program.nativeLinks()) {
      try {
        search
            .lockEntry(link.reference(), link.span().file().path())
            .ifPresent(entry -> entries.put(link, entry.json()));
      } catch (LinkException e) {
        throw new RefusedException(Diagnostic.error(link.span(), e.getMessage()));
      }
    }
    return entries;
  }
}
