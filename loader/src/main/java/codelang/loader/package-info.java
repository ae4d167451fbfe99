/** Finds what a {@code link} names. It knows files and symbols, but nothing of the language. */
@NullMarked
package codelang.loader;

import org.jspecify.annotations.NullMarked;
