package codelang.loader;

import codelang.loader.LinkTarget.NativeModule;

/**
 * A top-level link to a native module.
 *
 * @param alias the name after {@code as}, as it was spelled
 * @param reference the text after {@code link}, which is what a guest's host is asked for
 */
public record NativeLink(String alias, String reference, NativeModule module) {}
