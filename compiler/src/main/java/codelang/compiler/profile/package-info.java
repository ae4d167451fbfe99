/**
 * Turns the samples that a program took of itself into handlers and lines. Start at {@code
 * Profile}.
 */
@NullMarked
package codelang.compiler.profile;

import org.jspecify.annotations.NullMarked;
