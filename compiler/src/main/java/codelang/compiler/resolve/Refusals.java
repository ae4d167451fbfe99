package codelang.compiler.resolve;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.SyntaxFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers errors while resolution goes on. A file that is linked twice reports each once. */
final class Refusals {
  private final Set<Diagnostic> errors = new LinkedHashSet<>();

  void add(Span span, String message, @Nullable String help) {
    add(Diagnostic.error(span, message).withHelp(help));
  }

  void add(Diagnostic error) {
    if (!isFull()) {
      errors.add(error);
    }
  }

  void addDuplicate(Span span, String message, Span first) {
    add(Diagnostic.error(span, message).withNote("the first is at " + first));
  }

  /** Whether a further error would go unreported, and so is not worth a search for advice. */
  boolean isFull() {
    return errors.size() >= RefusedException.MAX_ERRORS;
  }

  /** These errors together with the files' syntax errors, file by file in text order. */
  List<Diagnostic> withSyntaxErrors(Collection<SyntaxFile> files) {
    var all = new ArrayList<Diagnostic>();
    for (SyntaxFile file : files) {
      var own = new ArrayList<>(file.errors());
      for (Diagnostic error : errors) {
        if (error.span() != null && error.span().file().equals(file.source())) {
          own.add(error);
        }
      }
      if (!own.isEmpty()) {
        errors.removeAll(new LinkedHashSet<>(own));
        own.sort(Diagnostic.byOffset());
        own.set(0, file.explainEdition(own.get(0)));
        all.addAll(own);
      }
    }
    all.addAll(errors); // What is left concerns files that could not be read.
    return all;
  }
}
