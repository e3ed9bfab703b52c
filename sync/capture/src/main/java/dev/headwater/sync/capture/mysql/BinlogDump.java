package dev.headwater.sync.capture.mysql;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.EventHeaderV4;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import com.github.shyiko.mysql.binlog.network.SSLMode;
import com.github.shyiko.mysql.binlog.network.protocol.command.QueryCommand;
import dev.headwater.failure.Cancelled;
import dev.headwater.run.Threads;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One connection on which a server sends its binlog. It is never opened a second time. */
final class BinlogDump implements AutoCloseable {
  // The client would write to stderr. A logger keeps its level only while something holds it.
  private static final Logger CLIENT_LOG = Logger.getLogger(Client.class.getName());
  private static final Logger LIBRARY_LOG = Logger.getLogger("com.github.shyiko.mysql.binlog");
  private static final int WAITING_BYTES = 1 << 20;
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration HEARTBEAT = Duration.ofSeconds(5);
  private static final Duration SILENCE = Duration.ofMinutes(2);
  private static final int MARIADB_WITH_GTIDS = 4;

  private final BlockingQueue<byte[]> events = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(WAITING_BYTES);
  private final AtomicReference<@Nullable Throwable> end = new AtomicReference<>();
  private final Socket socket = new Socket();
  private final Thread reader;

  BinlogDump(MysqlLogin login, String file, long offset) {
    CLIENT_LOG.setLevel(Level.OFF);
    LIBRARY_LOG.setLevel(Level.OFF);
    BinaryLogClient client = new Client(login);
    // The server ends a connection when another comes with the same id.
    client.setServerId(new SecureRandom().nextLong(1L << 30, 1L << 31));
    client.setBinlogFilename(file);
    client.setBinlogPosition(offset);
    client.setKeepAlive(false);
    client.setHeartbeatInterval(HEARTBEAT.toMillis());
    client.setConnectTimeout(SILENCE.toMillis());
    client.setNetWriteTimeout(MysqlServer.WRITE_PATIENCE.toSeconds());
    client.setMariaDbSlaveCapability(MARIADB_WITH_GTIDS);
    client.setThreadFactory(Threads.daemons("headwater-binlog-timer"));
    // The sockets verify the server themselves.
    client.setSSLMode(
        login.tls().verifies() ? SSLMode.REQUIRED : SSLMode.valueOf(login.tls().name()));
    client.setSslSocketFactory(new BinlogTls(login));
    client.setSocketFactory(
        () -> {
          socket.setSoTimeout((int) SILENCE.toMillis());
          return socket;
        });
    client.setEventDeserializer(new Passing());
    client.registerLifecycleListener(new Ending());
    reader = Threads.daemons("headwater-binlog").newThread(() -> read(client));
    reader.setUncaughtExceptionHandler((thread, error) -> endWith(error));
    reader.start();
  }

  /** The events that have come, which may be none. After the last, it throws why they ended. */
  List<byte[]> take() throws InterruptedException {
    Throwable ended = end.get();
    byte[] first = events.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
    if (first == null && ended != null) {
      throw new IllegalStateException(ended);
    } else if (first == null) {
      return List.of();
    }
    List<byte[]> taken = new ArrayList<>(List.of(first));
    events.drainTo(taken);
    taken.forEach(event -> room.release(weightOf(event)));
    return taken;
  }

  @Override
  public void close() {
    endWith(new Cancelled());
    reader.interrupt();
  }

  private void read(BinaryLogClient client) {
    try {
      client.connect();
      endWith(new EOFException("the server stopped sending its binlog"));
    } catch (IOException failed) {
      endWith(failed);
    }
  }

  private void endWith(Throwable cause) {
    end.compareAndSet(null, cause);
    try {
      socket.close();
    } catch (IOException lost) {
      // It has ended already.
    }
  }

  private static int weightOf(byte[] event) {
    return Math.min(event.length, WAITING_BYTES);
  }

  /** Takes checksums even while the server writes none, since its older files may have them. */
  private static final class Client extends BinaryLogClient {
    Client(MysqlLogin login) {
      super(login.host(), login.port(), login.user(), login.password());
    }

    @Override
    protected void requestBinaryLogStream() throws IOException {
      channel.write(new QueryCommand("SET @master_binlog_checksum = @@GLOBAL.binlog_checksum"));
      checkError(channel.read());
      super.requestBinaryLogStream();
    }
  }

  /** Queues each event unread, and shows the client one that it takes no interest in. */
  private final class Passing extends EventDeserializer {
    @Override
    public Event nextEvent(ByteArrayInputStream input) throws IOException {
      byte[] event = BinlogEvent.read(input);
      try {
        room.acquire(weightOf(event));
      } catch (InterruptedException closed) {
        Thread.currentThread().interrupt();
      }
      // The client reads on after an event that failed, and what follows would hide the gap.
      if (end.get() != null) {
        throw new EOFException();
      }
      events.add(event);
      EventHeaderV4 header = new EventHeaderV4();
      header.setEventType(EventType.UNKNOWN);
      return new Event(header, null);
    }
  }

  private final class Ending extends BinaryLogClient.AbstractLifecycleListener {
    @Override
    public void onCommunicationFailure(BinaryLogClient client, Exception failure) {
      endWith(failure);
    }

    @Override
    public void onEventDeserializationFailure(BinaryLogClient client, Exception failure) {
      endWith(failure);
    }
  }
}
