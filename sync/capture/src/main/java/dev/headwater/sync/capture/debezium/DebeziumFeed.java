package dev.headwater.sync.capture.debezium;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.run.Threads;
import dev.headwater.time.Ticker;
import dev.headwater.value.Json;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.DebeziumEngine.RecordCommitter;
import io.debezium.engine.RecordChangeEvent;
import io.debezium.engine.format.ChangeEventFormat;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** A running connector, whose records are pulled one by one. It waits while none is taken. */
public final class DebeziumFeed implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

  private final BlockingQueue<Batch> batches = new ArrayBlockingQueue<>(1);
  private final CompletableFuture<Throwable> ended = new CompletableFuture<>();
  private final Function<Throwable, Failure> failures;
  private final DebeziumEngine<RecordChangeEvent<SourceRecord>> engine;
  private Iterator<RecordChangeEvent<SourceRecord>> current = Collections.emptyIterator();
  private volatile @Nullable Batch latest;
  private volatile boolean closed;

  private record Batch(
      List<RecordChangeEvent<SourceRecord>> records,
      RecordCommitter<RecordChangeEvent<SourceRecord>> committer) {}

  /**
   * Starts the connector, and returns at once.
   *
   * @param connector its properties, which count for more than those that all connectors get
   * @param offset where it starts, in its own form; null if it has no past
   * @param failures explains why it has ended
   */
  public DebeziumFeed(
      Map<String, String> connector,
      @Nullable Map<String, ?> offset,
      Function<Throwable, Failure> failures) {
    this.failures = failures;
    Properties properties = commonProperties();
    properties.setProperty(GivenOffset.PROPERTY, Json.print(offset));
    properties.putAll(connector);
    // Debezium finds its parts through the thread's loader, and this jar has one of its own.
    ClassLoader loader = DebeziumFeed.class.getClassLoader();
    ClassLoader callers = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      engine =
          DebeziumEngine.create(ChangeEventFormat.of(Connect.class))
              .using(properties)
              .using(loader)
              .using(
                  (succeeded, message, error) ->
                      ended.complete(error == null ? new IllegalStateException(message) : error))
              .notifying((records, committer) -> hand(new Batch(records, committer)))
              .build();
      Threads.daemons("headwater-debezium").newThread(engine).start();
    } finally {
      Thread.currentThread().setContextClassLoader(callers);
    }
  }

  /** The next record, or null if none comes in time. */
  public @Nullable SourceRecord next(Duration timeout) {
    if (!current.hasNext()) {
      boolean hadEnded = ended.isDone();
      Batch batch = take(timeout);
      if (closed) {
        throw new Cancelled();
      } else if (batch == null && hadEnded) {
        throw failures.apply(ended.join());
      } else if (batch == null) {
        return null;
      }
      latest = batch;
      current = batch.records().iterator();
    }
    return current.next().record();
  }

  /** Lets the connector tell its server that all up to this offset is durable. */
  public void acknowledge(Map<String, ?> offset) {
    Batch batch = latest;
    if (batch == null || ended.isDone()) {
      return;
    }
    DebeziumEngine.Offsets offsets = batch.committer().buildOffsets();
    offset.forEach(offsets::set);
    try {
      batch.committer().markProcessed(batch.records().get(0), offsets);
      batch.committer().markBatchFinished();
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  /** The engine refuses to stop while it starts, so it is asked until it has ended. */
  @Override
  public void close() {
    closed = true;
    Threads.daemons("headwater-debezium-stop").newThread(this::stop).start();
    ended
        .copy()
        .completeOnTimeout(new Cancelled(), STOP_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private void stop() {
    while (!ended.isDone()) {
      try {
        engine.close();
        return;
      } catch (IOException | IllegalStateException starting) {
        Ticker.SYSTEM.sleep(POLL);
      }
    }
  }

  private void hand(Batch batch) throws InterruptedException {
    boolean handed = batch.records().isEmpty();
    while (!handed && !closed) {
      handed = batches.offer(batch, POLL.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  private @Nullable Batch take(Duration timeout) {
    try {
      return batches.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException interrupted) {
      throw Cancelled.after(interrupted);
    }
  }

  private static Properties commonProperties() {
    Properties properties = new Properties();
    properties.setProperty("name", "headwater");
    // Its metrics are registered under this name, which two feeds in one process must not share.
    properties.setProperty("topic.prefix", "headwater-" + UUID.randomUUID());
    properties.setProperty("offset.storage", GivenOffset.NAME);
    properties.setProperty("offset.flush.interval.ms", "0");
    properties.setProperty("provide.transaction.metadata", "true");
    properties.setProperty("skipped.operations", "none");
    properties.setProperty("tombstones.on.delete", "false");
    properties.setProperty("extended.headers.enabled", "false");
    properties.setProperty("record.processing.threads", "1");
    properties.setProperty("poll.interval.ms", String.valueOf(POLL.toMillis()));
    properties.setProperty("max.batch.size", "1024");
    properties.setProperty("max.queue.size", "4096");
    properties.setProperty("max.queue.size.in.bytes", String.valueOf(8 << 20));
    // A retry would go on from an offset that is not ours, and a skipped value would be lost.
    properties.setProperty("errors.max.retries", "0");
    properties.setProperty("event.processing.failure.handling.mode", "fail");
    properties.setProperty("event.converting.failure.handling.mode", "fail");
    return properties;
  }
}
