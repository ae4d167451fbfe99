package codelang.compiler.linkage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tables of {@code link/linkage.h}, as the template prints them. Every string is C already.
 *
 * @param modules the symbols of the bundled modules that the rows mention
 */
record LinkTable(
    List<Row> rows,
    List<Integer> drainOrder,
    List<BundledRow> bundled,
    List<Listing> listings,
    List<String> modules,
    List<Exports> archives,
    boolean hasSharedObjects) {

  record Row(
      String opener,
      String alias,
      String reference,
      List<Member> members,
      @Nullable String wholeModule) {}

  record Member(String name, String value) {}

  /**
   * It has a symbol, or else the reason why the module is left out.
   *
   * @param libraries the symbols of the system libraries to load before it is opened
   */
  record BundledRow(
      String name, @Nullable String symbol, @Nullable String absence, List<String> libraries) {}

  /** A handler's class, alone or with a field that it lists. */
  record Listing(String className, @Nullable String field) {}

  record Exports(String name, boolean weak, List<Function> functions) {}

  record Function(String member, String symbol) {}
}
