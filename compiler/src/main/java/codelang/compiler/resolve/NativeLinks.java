package codelang.compiler.resolve;

import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.Name;
import codelang.compiler.syntax.StmtNode.TopLevelLink;
import codelang.loader.ArchiveSet;
import codelang.loader.LinkException;
import codelang.loader.LinkTarget;
import codelang.loader.LinkTarget.NativeModule;
import codelang.loader.bundled.BundledModules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The top-level native links met so far. Their aliases are emit targets in every file. */
final class NativeLinks {
  /** With the pure modules, those for which one instance can serve every file that links it. */
  private static final Set<String> SHAREABLE = Set.of("console", "env", "time");

  private final Refusals refusals;
  private final List<NativeLink> links = new ArrayList<>();
  private final Map<String, NativeLink> byAlias = new HashMap<>();
  private final Set<String> doubtful = new HashSet<>();
  private final ArchiveSet archives = new ArchiveSet();
  private final BundledModules bundled = new BundledModules();

  NativeLinks(Refusals refusals) {
    this.refusals = refusals;
  }

  List<NativeLink> all() {
    return List.copyOf(links);
  }

  Set<String> aliases() {
    return byAlias.keySet();
  }

  /** The latest link with this alias. */
  @Nullable NativeLink find(String alias) {
    return byAlias.get(alias);
  }

  /** Notes the alias of a link that failed, so that its uses in other files draw no errors. */
  void doubt(String alias) {
    doubtful.add(alias);
  }

  boolean isDoubtful(String alias) {
    return doubtful.contains(alias);
  }

  /** Resolves one link. Edition 1 may reuse any alias, which then names the new link. */
  Stmt.LinkNative link(TopLevelLink node, Name alias, NativeModule module, Scope scope) {
    NativeLink earlier = byAlias.get(alias.text());
    if (earlier != null && earlier.module().equals(module) && isShareable(module)) {
      return new Stmt.LinkNative(node.span(), earlier, true, scope.introduce(alias));
    }
    if (earlier != null && scope.edition() == Edition.TWO) {
      refusals.addDuplicate(
          node.span(),
          "'" + alias.text() + "' is already linked — an alias names one module in all files",
          earlier.span());
    } else if (module instanceof LinkTarget.Archive archive) {
      try {
        archives.add(alias.text(), archive);
      } catch (LinkException e) {
        refusals.add(node.span(), e.getMessage(), null);
      }
    }
    var link = new NativeLink(links.size(), node.span(), alias.text(), node.reference(), module);
    links.add(link);
    byAlias.put(alias.text(), link);
    return new Stmt.LinkNative(node.span(), link, false, scope.introduce(alias));
  }

  private boolean isShareable(NativeModule module) {
    return module instanceof LinkTarget.Bundled named
        && (SHAREABLE.contains(named.name()) || bundled.get(named.name()).pure());
  }
}
