package dev.headwater.sync.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.sync.report.RunLine;
import dev.headwater.sync.schedule.ConnectionStatus.Activity;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The connections' figures in Prometheus's text format. */
public final class Metrics {
  public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private static final String PREFIX = "headwater_";

  private final List<ConnectionStatus> connections;

  private Metrics(List<ConnectionStatus> connections) {
    this.connections = connections;
  }

  public static String text(List<ConnectionStatus> connections) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create().write(text, new Metrics(connections).all());
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString(UTF_8);
  }

  private MetricSnapshots all() {
    return MetricSnapshots.of(
        counter("records_committed", "Records committed.", one -> one.totals().records()),
        counter("committed_bytes", "Bytes of those records' JSON.", one -> one.totals().bytes()),
        counter("runs_succeeded", "Runs that succeeded.", one -> one.totals().succeeded()),
        counter("runs_failed", "Runs that failed, retries too.", one -> one.totals().failed()),
        counter("run_seconds", "Time spent in runs.", one -> one.totals().millis() / 1e3),
        gauge("last_run_duration_seconds", "How long the last run took.", Metrics::lastDuration),
        gauge(
            "last_success_timestamp_seconds",
            "When a sync last succeeded, or 0 if none has.",
            one -> one.lastSuccess() == null ? 0 : one.lastSuccess().toEpochMilli() / 1e3),
        backlog(
            "log_retained_bytes",
            "The log that the source's database retained for it after its last run.",
            RunLine.Backlog::retainedBytes),
        backlog(
            "log_lag_seconds",
            "How far behind that log its last run ended.",
            figures -> figures.lagMillis() / 1e3),
        state("running", "1 while a run is under way.", one -> one.activity() == Activity.RUNNING),
        state("paused", "1 while it is paused.", one -> one.pause() != null),
        state("stale", "1 while its last success is older than max_age.", ConnectionStatus::stale),
        state("broken", "1 while its file cannot be used.", one -> one.problem() != null),
        state(
            "alerts_failing", "1 while alerts cannot be sent.", one -> one.alertProblem() != null));
  }

  private static double lastDuration(ConnectionStatus connection) {
    return connection.runs().stream()
        .map(Run::result)
        .filter(result -> result.endedAt() != null)
        .mapToDouble(result -> Results.durationOf(result).toMillis() / 1e3)
        .findFirst()
        .orElse(0);
  }

  private MetricSnapshot counter(
      String name, String help, ToDoubleFunction<ConnectionStatus> value) {
    CounterSnapshot.Builder counter = CounterSnapshot.builder().name(PREFIX + name).help(help);
    for (ConnectionStatus one : connections) {
      counter.dataPoint(
          CounterDataPointSnapshot.builder()
              .labels(labelsOf(one))
              .value(value.applyAsDouble(one))
              .build());
    }
    return counter.build();
  }

  /** A zero would pass for good news, so a connection without the figure has no sample. */
  private MetricSnapshot backlog(
      String name, String help, Function<RunLine.Backlog, @Nullable Number> figure) {
    return gauge(
        name, help, one -> one.backlog() == null ? null : figure.apply(one.backlog().figures()));
  }

  private MetricSnapshot gauge(
      String name, String help, Function<ConnectionStatus, @Nullable Number> figure) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(PREFIX + name).help(help);
    for (ConnectionStatus one : connections) {
      Number value = figure.apply(one);
      if (value != null) {
        gauge.dataPoint(
            GaugeDataPointSnapshot.builder()
                .labels(labelsOf(one))
                .value(value.doubleValue())
                .build());
      }
    }
    return gauge.build();
  }

  private MetricSnapshot state(String name, String help, Predicate<ConnectionStatus> holds) {
    return gauge("connection_" + name, help, one -> holds.test(one) ? 1 : 0);
  }

  private static Labels labelsOf(ConnectionStatus connection) {
    return Labels.of("connection", connection.name());
  }
}
