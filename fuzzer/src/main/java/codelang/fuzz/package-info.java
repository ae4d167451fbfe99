/**
 * Differential testing. {@link codelang.fuzz.Generator} writes programs, {@link
 * codelang.fuzz.Batch} packs them into one source, {@link codelang.fuzz.Trial} compares its builds
 * with the reference interpreter, and {@link codelang.fuzz.Shrinker} cuts a difference down.
 */
package codelang.fuzz;
