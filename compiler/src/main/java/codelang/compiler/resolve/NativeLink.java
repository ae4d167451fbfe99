package codelang.compiler.resolve;

import codelang.compiler.source.Span;
import codelang.loader.LinkTarget.NativeModule;

/**
 * One top-level link to a native or bundled module.
 *
 * @param index its place in {@link Program#nativeLinks}
 * @param span the statement that first links it
 * @param reference the path or name as written
 */
public record NativeLink(
    int index, Span span, String alias, String reference, NativeModule module) {}
