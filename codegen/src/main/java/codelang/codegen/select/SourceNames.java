package codelang.codegen.select;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Site;
import codelang.codegen.low.DebugNames;
import codelang.codegen.low.Declaration;
import codelang.codegen.low.Statement;
import codelang.codegen.low.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The name and the line by which a debugger or a profiler knows a function. */
final class SourceNames {
  private static final String TOP_LEVEL = "top level";

  private SourceNames() {}

  /** Whether a function is one that the user wrote, or a copy of one, and not glue. */
  static boolean isWritten(Function function) {
    return function.role() == Function.Role.HANDLER || function.role() == Function.Role.TOP_LEVEL;
  }

  /** A function's header, or else its first line; null if it has no line at all. */
  static Statement.@Nullable SourceLine origin(Function function) {
    Site site = function.header();
    for (int i = 0; site == null && i < function.blocks().size(); i++) {
      site = firstSite(function.blocks().get(i));
    }
    return site == null ? null : new Statement.SourceLine(site.file(), site.line());
  }

  /** What comes before a block's first site is better put there than in the block above. */
  static @Nullable Site firstSite(Block block) {
    for (Instruction instruction : block.instructions()) {
      if (instruction.site() != null) {
        return instruction.site();
      }
    }
    return null;
  }

  /** A copy's name is its original's, then a space or an apostrophe. */
  private static String original(String function) {
    if (function.startsWith(TOP_LEVEL)) {
      return TOP_LEVEL;
    }
    int end = 0;
    while (end < function.length() && " '".indexOf(function.charAt(end)) < 0) {
      end++;
    }
    return function.substring(0, end);
  }

  /**
   * Defines the procedure under its name in Code. That is static, since a linked module may have it
   * too, and callers reach it by an alias.
   */
  static List<Declaration> rename(Function function, Declaration.Procedure procedure) {
    String original = original(function.name());
    String name =
        DebugNames.ofCopy(
            original.equals(TOP_LEVEL) ? DebugNames.TOP_LEVEL : DebugNames.of(original),
            function.name().substring(original.length()).replace("'", "").strip());
    Variable result = procedure.prototype().result();
    var prototype =
        new Declaration.Prototype(
            new Variable("static " + result.type(), DebugNames.spelt(name)),
            procedure.prototype().parameters());
    return List.of(
        new Declaration.Procedure(
            prototype, procedure.locals(), procedure.body(), procedure.origin()),
        new Declaration.Alias(result.declarator(), name));
  }
}
