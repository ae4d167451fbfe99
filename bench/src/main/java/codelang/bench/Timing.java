package codelang.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The time and peak resident memory of a whole process. */
public record Timing(double seconds, double megabytes) {
  static Timing median(List<Timing> samples) {
    return new Timing(median(samples, Timing::seconds), median(samples, Timing::megabytes));
  }

  private static double median(List<Timing> samples, ToDoubleFunction<Timing> figure) {
    double[] sorted = samples.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
