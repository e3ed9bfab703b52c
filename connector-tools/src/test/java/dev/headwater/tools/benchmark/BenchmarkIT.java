package dev.headwater.tools.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class BenchmarkIT {
  @Test
  void everyWorkloadGivesItsRecordsAndAState() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    try (Benchmark benchmark =
        new Benchmark(List.of(java, "-jar", "../manifest-runtime/target/runtime.jar"))) {
      for (Benchmark.Workload workload : Benchmark.WORKLOADS) {
        Benchmark.Figures figures = benchmark.measure(workload, 0.002);
        assertThat(figures.records()).isEqualTo(Math.max(1, workload.records() / 500));
        assertThat(figures.states()).isPositive();
      }
    }
  }
}
