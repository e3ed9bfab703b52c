package dev.headwater.sync.capture.debezium;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import io.debezium.config.Configuration;
import io.debezium.spi.storage.OffsetStorageReader;
import io.debezium.spi.storage.OffsetStorageWriter;
import io.debezium.spi.storage.OffsetStore;
import io.debezium.spi.storage.OffsetStoreProvider;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Gives the engine the offset that its configuration holds, and stores none, since the position is
 * saved with the destination's rows. The engine finds it as a service.
 */
public final class GivenOffset implements OffsetStoreProvider {
  static final String NAME = "headwater";
  static final String PROPERTY = "headwater.offset";

  @Override
  public String getName() {
    return NAME;
  }

  @Override
  public OffsetStore create(Configuration configuration) {
    try {
      return new Store(Values.asObject(Json.parse(configuration.getString(PROPERTY))));
    } catch (JsonProcessingException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static final class Store
      implements OffsetStore, OffsetStorageReader, OffsetStorageWriter {
    private final AtomicBoolean hasNews = new AtomicBoolean();
    private volatile @Nullable Map<String, ?> current;

    Store(@Nullable Map<String, ?> given) {
      current = given;
    }

    @Override
    public <T> @Nullable Map<String, Object> offset(Map<String, T> partition) {
      Map<String, ?> offset = current;
      return offset == null ? null : new HashMap<>(offset);
    }

    /** The connector reads this back, and confirms it to its server. */
    @Override
    public void offset(Map<String, ?> partition, Map<String, ?> acknowledged) {
      current = acknowledged;
      hasNews.set(true);
    }

    @Override
    public <T> Map<Map<String, T>, Map<String, Object>> offsets(
        Collection<Map<String, T>> partitions) {
      Map<Map<String, T>, Map<String, Object>> offsets = new HashMap<>();
      Map<String, ?> offset = current;
      if (offset != null) {
        partitions.forEach(partition -> offsets.put(partition, new HashMap<>(offset)));
      }
      return offsets;
    }

    @Override
    public OffsetStorageReader createReader(String namespace) {
      return this;
    }

    @Override
    public OffsetStorageWriter createWriter(String namespace) {
      return this;
    }

    @Override
    public boolean beginFlush(long timeout, TimeUnit unit) {
      return hasNews.getAndSet(false);
    }

    @Override
    public Future<Void> doFlush(Callback<Void> callback) {
      return CompletableFuture.allOf();
    }

    @Override
    public Future<Map<ByteBuffer, ByteBuffer>> get(Collection<ByteBuffer> keys) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Future<Void> set(Map<ByteBuffer, ByteBuffer> values, Callback<Void> callback) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void cancelFlush() {}

    @Override
    public void configure(Configuration configuration) {}

    @Override
    public void start() {}

    @Override
    public void stop() {}
  }
}
