package codelang.codegen.low;

import codelang.codegen.ir.Tier;
import java.util.List;

/** One C file. Each of its lists needs only those before it. */
public record TranslationUnit(
    String name,
    Tier tier,
    List<Declaration> declarations,
    List<Declaration> data,
    List<Declaration> procedures) {}
