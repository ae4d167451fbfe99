package codelang.compiler.linkage;

import codelang.compiler.resolve.Handler;
import java.util.List;
import java.util.Optional;

/** Plans the link of one program. */
public final class Linkage {
  private Linkage() {}

  /** Returns the handlers that lowering must give a {@code code_rt_entry_<n>}, in order of n. */
  public static List<Handler> typedEntries(LinkRequest request) {
    return List.of();
  }

  /** Returns what the driver must compile and link. */
  public static LinkPlan plan(LinkRequest request) {
    return new LinkPlan(
        List.of(),
        List.of("core/core.c", request.artifact().entry()),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        Optional.empty());
  }
}
