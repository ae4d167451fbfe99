package codelang.compiler.check;

import codelang.compiler.check.Finding.Code;
import codelang.compiler.check.Finding.Detail;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.resolve.Handler;
import codelang.compiler.source.Span;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statement being looked at and the handler that it is in, which every finding names. */
record Site(Span statement, @Nullable Handler handler) {
  Finding finding(Code code, Severity severity, Span caret, String message) {
    return new Finding(code, severity, message, statement, caret, Map.of())
        .with(Detail.HANDLER, handler == null ? null : handler.className());
  }
}
