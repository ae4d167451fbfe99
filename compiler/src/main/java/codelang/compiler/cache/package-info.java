/** What is kept between builds, and how files are replaced safely. It knows nothing of Code. */
package codelang.compiler.cache;
