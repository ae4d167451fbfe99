package codelang.compiler.linkage;

import codelang.compiler.platform.Platform;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.BinaryOperator;
import codelang.loader.bundled.BundledModules;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Works out which bundled modules the links inside a program's bodies could name, since those must
 * be built into it. As few as possible are, since each takes time to build.
 */
public final class RunTimeLinks {
  /**
   * What may follow a module's name in its file's. A marker works on whichever platform it names.
   */
  private static final List<String> EXTENSIONS =
      Stream.concat(
              Stream.of(".so", ".a"), Platform.LINUXES.stream().map(it -> "-" + it.name() + ".so"))
          .toList();

  private final List<Stmt.Link> links;
  private final boolean answersOwn;

  public RunTimeLinks(Program program) {
    List<Stmt> statements = program.allStatements();
    links =
        statements.stream().filter(Stmt.Link.class::isInstance).map(Stmt.Link.class::cast).toList();
    answersOwn = statements.stream().anyMatch(RunTimeLinks::returnsOwn);
  }

  /** A host that answers {@code Own} may have to open any module on an older guest's behalf. */
  public List<String> possibleModules() {
    return BundledModules.NAMES.stream()
        .filter(name -> links.stream().anyMatch(link -> answersOwn || mayName(link, name)))
        .toList();
  }

  public boolean exist() {
    return !links.isEmpty();
  }

  /** Returns a statement whose path is a literal that names the module. */
  Optional<Span> literalLinkTo(String name) {
    return links.stream()
        .filter(link -> link.path() instanceof Expr.StringLiteral && mayName(link, name))
        .map(Stmt.Link::span)
        .findFirst();
  }

  private static boolean returnsOwn(Stmt statement) {
    return statement instanceof Stmt.Return answer
        && answer.value() instanceof Expr.ObjectLiteral literal
        && "Own".equals(literal.literalClass());
  }

  private static boolean mayName(Stmt.Link link, String name) {
    String ending = ending(link.path());
    boolean whole = link.path() instanceof Expr.StringLiteral;
    if (whole ? name.equals(ending) : name.endsWith(ending)) {
      return true;
    }
    return EXTENSIONS.stream()
        .map(extension -> "/" + name + extension)
        .anyMatch(
            file ->
                whole
                    ? ("/" + ending).endsWith(file)
                    : ending.endsWith(file) || file.endsWith(ending));
  }

  /** Returns text that the path is sure to end in, if it is a String at all. */
  private static String ending(Expr path) {
    if (path instanceof Expr.StringLiteral literal) {
      return literal.value();
    }
    if (path instanceof Expr.Interpolation text) {
      return ending(text.parts().get(text.parts().size() - 1));
    }
    return path instanceof Expr.Binary sum && sum.operator() == BinaryOperator.ADD
        ? ending(sum.right())
        : "";
  }
}
