package codelang.compiler.driver;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.linkage.LinkRequest;
import java.util.List;

/** Where the driver meets lowering and code generation. */
final class BackEnd {
  private BackEnd() {}

  static List<GeneratedUnit> units(LinkRequest request, boolean optimise, boolean verify)
      throws RefusedException {
    throw new Failure("error: this compiler has no back end yet");
  }

  static String ir(LinkRequest request, boolean optimise, boolean verify) throws RefusedException {
    throw new Failure("error: this compiler has no back end yet");
  }
}
