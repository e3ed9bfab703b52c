package dev.headwater.sync.capture.mysql;

import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import dev.headwater.sync.catalog.FieldType;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one column's values become.
 *
 * @param selection a format that makes of the column's name what a query selects
 * @param literal makes SQL of the bytes that a query has selected
 * @param stored the types that the binlog may give the column; empty if it cannot be read there
 * @param ofLog takes what a {@link Cell} has read
 */
record ValueType(
    FieldType field,
    String selection,
    Function<byte[], @Nullable Object> ofQuery,
    Function<byte[], String> literal,
    Set<ColumnType> stored,
    Function<Object, @Nullable Object> ofLog) {}
