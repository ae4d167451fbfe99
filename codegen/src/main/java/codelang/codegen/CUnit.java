package codelang.codegen;

import codelang.codegen.ir.Tier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One C file, to be compiled on its own with the effort that its tier is worth.
 *
 * @param fingerprint if not null, it decides the text for one version of the compiler, and costs
 *     far less
 * @param source makes the text, and may be asked only once
 */
public record CUnit(String name, Tier tier, @Nullable String fingerprint, Supplier<String> source) {
  public CUnit(String name, String text, Tier tier) {
    this(name, tier, null, () -> text);
  }
}
