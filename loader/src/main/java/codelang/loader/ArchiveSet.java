package codelang.loader;

import codelang.loader.LinkTarget.Archive;
import java.util.HashMap;
import java.util.Map;

/** The archives of one program. They share a symbol table, so each prefix may appear only once. */
public final class ArchiveSet {
  private final Map<String, Archive> byPrefix = new HashMap<>();

  /** Adds the archive that is being linked as {@code alias}, or refuses it. */
  public void add(String alias, Archive archive) throws LinkException {
    Archive earlier = byPrefix.putIfAbsent(archive.prefix(), archive);
    if (earlier == null) {
      return;
    }
    String refusal = "cannot link '" + archive.path() + "' ";
    if (earlier.path().equals(archive.path())) {
      throw new LinkException(
          refusal
              + "as '"
              + alias
              + "' too: it is already linked under another name — an archive has one state, so"
              + " use that name, or link its '.so'");
    }
    throw new LinkException(
        refusal
            + "beside '"
            + earlier.path()
            + "': both name their exports '"
            + archive.prefix()
            + "_code_module_*' — rebuild one with another prefix");
  }
}
