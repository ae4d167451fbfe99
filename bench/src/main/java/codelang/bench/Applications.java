package codelang.bench;

/** Whole small applications, written as their authors would write them, against C and Node. */
final class Applications extends WorkloadSet {
  Applications() {
    super("applications");
  }
}
