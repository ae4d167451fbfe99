/** Takes a program from its path to an artifact: the front end, the C tools, the outputs. */
package codelang.compiler.driver;
