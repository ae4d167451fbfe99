package codelang.codegen.ir;

import codelang.codegen.type.Packings;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A whole program. Passes change it in place.
 *
 * @param functions the parts of the top level among them run in this order
 * @param classes those that have a handler; a shape knows its handler by its place here
 * @param shapes the compiled shapes that no instruction names but inference counts on
 * @param loans the fields in which a host may lend an Array
 * @param isLibrary whether the process outlives a failure of the top level
 */
public record Program(
    List<Function> functions,
    List<Global> globals,
    List<String> classes,
    Set<Shape> shapes,
    List<Loan> loans,
    Packings packings,
    boolean isLibrary) {
  /** The entry that answers any particle. */
  public static final String DISPATCH = "code_rt_program_dispatch";

  /** The entry that gives the exported variables. */
  public static final String EXPORTS = "code_rt_program_exports";

  /** The entry that runs the Trace handler. */
  public static final String TRACE = "code_rt_program_trace";

  public List<Function> withRole(Function.Role role) {
    var found = new ArrayList<Function>();
    for (Function function : functions) {
      if (function.role() == role) {
        found.add(function);
      }
    }
    return found;
  }
}
