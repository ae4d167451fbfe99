package codelang.compiler.linkage;

import codelang.compiler.source.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * All that goes into an artifact besides the program's own C.
 *
 * @param fileName the artifact's, which for a shared library is its SONAME
 * @param units generated C, compiled like the program's
 * @param packages the pkg-config packages that the runtime's sources are linked with
 * @param archives linked after every object
 * @param linkFlags passed after the archives; a static library lists them in its {@code .libs}
 * @param exports the only symbols of a library that stay global
 * @param header the text of the header, if one was asked for
 */
public record LinkPlan(
    String fileName,
    List<Unit> units,
    List<RuntimeSource> runtimeSources,
    List<String> packages,
    List<SourceModule> sourceModules,
    List<Path> archives,
    List<String> linkFlags,
    List<String> exports,
    Optional<String> header) {

  /** A generated C file; the name has no extension. */
  public record Unit(String name, String text) {}

  /**
   * A file under the runtime's root, which is compiled by itself.
   *
   * @param packages the pkg-config packages whose headers it needs
   */
  public record RuntimeSource(String file, List<String> packages, List<String> cflags) {}

  /**
   * A C or C++ file that a {@code link} names. It is compiled in the compiler's default dialect, as
   * position-independent code, with the runtime's root on the include path.
   *
   * @param link the statement, under which the C compiler's errors are shown
   * @param prefix unique among the program's modules, so it can name the object file
   * @param packages the pkg-config packages whose flags it is compiled and linked with
   * @param exports the only symbols of its object that stay global; some may not be defined
   */
  public record SourceModule(
      Span link,
      Path file,
      boolean isCpp,
      String prefix,
      List<String> cflags,
      List<String> packages,
      List<String> exports) {}
}
