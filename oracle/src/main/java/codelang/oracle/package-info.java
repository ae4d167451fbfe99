/**
 * The reference interpreter: the language's rules, written as plainly as possible. It shares the
 * front end with the compiler and nothing else, so it is a second opinion on lowering, the
 * optimiser and the runtime.
 */
package codelang.oracle;
