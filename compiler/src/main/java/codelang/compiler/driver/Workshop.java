package codelang.compiler.driver;

import codelang.compiler.cache.Cache;
import codelang.compiler.cache.Survey;
import java.nio.file.Path;

/**
 * What the steps from C to an artifact share.
 *
 * @param runtime the root of the runtime's sources
 * @param scratch this build's own directory
 */
record Workshop(
    Environment environment,
    Toolchain tools,
    Packages packages,
    Cache cache,
    Survey survey,
    Reporter reporter,
    Path runtime,
    Path scratch) {}
