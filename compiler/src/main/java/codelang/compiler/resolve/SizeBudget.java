package codelang.compiler.resolve;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.source.Limits;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;

/**
 * Counts links and linked text against their limits. Thirty files that each link the next one twice
 * would otherwise expand to a billion.
 */
final class SizeBudget {
  private int links;
  private int characters;

  void countLink(Span link) throws RefusedException {
    if (++links > Limits.LINKS) {
      throw exceeded(link, "has more links than the limit of " + Limits.LINKS);
    }
  }

  void countText(Span link, SourceFile linked) throws RefusedException {
    characters += linked.text().length();
    if (characters > Limits.SOURCE_SIZE) {
      throw exceeded(
          link, "links more text than the limit of " + (Limits.SOURCE_SIZE >> 20) + " MiB");
    }
  }

  private static RefusedException exceeded(Span link, String problem) {
    return new RefusedException(
        Diagnostic.error(link, "the program " + problem)
            .withNote("a file with no handler or type is counted again at every link to it"));
  }
}
