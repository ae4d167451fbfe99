package codelang.compiler.lsp;

import codelang.compiler.resolve.Index;
import codelang.compiler.resolve.Occurrence;
import codelang.compiler.source.SourceFile;
import codelang.compiler.syntax.SyntaxFile;
import java.util.List;

/** One file, as a part of one program. */
record View(Snapshot snapshot, SyntaxFile syntax) {
  SourceFile source() {
    return syntax.source();
  }

  Index index() {
    return snapshot.index();
  }

  List<Occurrence> at(int offset) {
    return index().at(source(), offset);
  }
}
