package dev.headwater.sync.capture.postgres;

import io.debezium.config.Configuration;
import io.debezium.connector.common.CdcSourceTaskContext;
import io.debezium.connector.postgresql.PostgresConnector;
import io.debezium.connector.postgresql.PostgresConnectorConfig;
import io.debezium.connector.postgresql.PostgresConnectorTask;
import io.debezium.connector.postgresql.PostgresSchema;
import io.debezium.connector.postgresql.PostgresType;
import io.debezium.connector.postgresql.TypeRegistry;
import io.debezium.connector.postgresql.UnchangedToastedReplicationMessageColumn;
import io.debezium.connector.postgresql.connection.PostgresConnection;
import io.debezium.connector.postgresql.connection.ReplicationConnection;
import io.debezium.jdbc.JdbcConnection;
import io.debezium.relational.Table;
import io.debezium.relational.TableId;
import io.debezium.spi.converter.CustomConverter;
import io.debezium.spi.converter.RelationalColumn;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/**
 * Debezium's connector, made to pass each value on as the text that the server sent. Its own
 * conversions round intervals and money, and differ from those of a query. Debezium makes these
 * classes by their names.
 */
public final class TextConnector extends PostgresConnector {
  /** Stands for a stored value that an update left alone. No text of PostgreSQL's holds a NUL. */
  static final String UNCHANGED = "\0";

  /** Debezium sees each table in this schema, with its oid as its name. */
  static final String SCHEMA = "headwater";

  @Override
  public Class<? extends Task> taskClass() {
    return TextTask.class;
  }

  /** Decodes the log as if every column were text. */
  public static final class TextTask extends PostgresConnectorTask {
    @Override
    protected ReplicationConnection buildReplicationConnection(
        PostgresConnection connection, PostgresSchema schema, PostgresConnectorConfig config)
        throws SQLException {
      ReplicationConnection built =
          ReplicationConnection.builder(config)
              .withSlot(context.configs().get(PostgresConnectorConfig.SLOT_NAME.name()))
              .withPublication(config.publicationName())
              .withPublicationAutocreateMode(PostgresConnectorConfig.AutoCreateMode.DISABLED)
              .withTableFilter(config.getTableFilters())
              .withPlugin(PostgresConnectorConfig.LogicalDecoder.PGOUTPUT)
              .dropSlotOnClose(false)
              .statusUpdateInterval(Duration.ofSeconds(1))
              .withTypeRegistry(new OnlyText(connection))
              .withSchema(new ByOid(schema, config))
              .jdbcMetadataConnection(connection)
              .build();
      // The connector's property for first statements does not reach this session.
      ((JdbcConnection) built).execute(Server.SETTINGS);
      return built;
    }
  }

  /** Calls each table by its oid, since the log has the name that it had at the time. */
  private static final class ByOid extends PostgresSchema {
    private final PostgresSchema schema;

    ByOid(PostgresSchema schema, PostgresConnectorConfig config) {
      super(
          new CdcSourceTaskContext<>(Configuration.empty(), config, Map.of()),
          null,
          null,
          null,
          null);
      this.schema = schema;
    }

    @Override
    public void applySchemaChangesForTable(int oid, Table table) {
      TableId id = new TableId(null, SCHEMA, Integer.toUnsignedString(oid));
      schema.applySchemaChangesForTable(oid, table.edit().tableId(id).create());
    }

    @Override
    public @Nullable Table tableFor(int oid) {
      return schema.tableFor(oid);
    }
  }

  private static final class OnlyText extends TypeRegistry {
    OnlyText(PostgresConnection connection) {
      super(connection, Set.of("pg_catalog"));
    }

    @Override
    public PostgresType get(int oid) {
      return super.get(Oid.TEXT);
    }

    @Override
    public PostgresType get(String schema, String name) {
      return super.get(Oid.TEXT);
    }
  }

  /** Gives each column a field of text that may be null, and that has no default. */
  public static final class TextConverter
      implements CustomConverter<SchemaBuilder, RelationalColumn> {
    @Override
    public void configure(Properties properties) {}

    @Override
    public void converterFor(RelationalColumn column, ConverterRegistration<SchemaBuilder> fields) {
      fields.register(SchemaBuilder.string().optional(), TextConverter::convert);
    }

    private static @Nullable Object convert(@Nullable Object value) {
      if (UnchangedToastedReplicationMessageColumn.isUnchangedToastedValue(value)) {
        return UNCHANGED;
      }
      return value instanceof String ? value : null;
    }
  }
}
