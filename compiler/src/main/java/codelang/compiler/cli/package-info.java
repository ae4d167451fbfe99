/** The command line. */
package codelang.compiler.cli;
