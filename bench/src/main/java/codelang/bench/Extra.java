package codelang.bench;

/** Workloads in the styles of application code, against C. */
final class Extra extends WorkloadSet {
  Extra() {
    super("extra");
  }
}
