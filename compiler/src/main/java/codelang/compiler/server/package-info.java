/** The resident compiler: one warm JVM that does the launcher's commands. */
package codelang.compiler.server;
