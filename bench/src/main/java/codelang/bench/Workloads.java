package codelang.bench;

/** The main workloads, against C, Node and LuaJIT. */
final class Workloads extends WorkloadSet {
  Workloads() {
    super(".");
  }
}
