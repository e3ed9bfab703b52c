package dev.headwater.sync.sql.tables;

import dev.headwater.time.DatetimeFormat;
import java.util.List;

/**
 * What a source knows of a stream's cursor.
 *
 * @param formats its datetime formats; empty if they are not known
 * @param onlyRises whether each new row is later than all that are normalized, as in a log
 */
public record CursorOrder(List<DatetimeFormat> formats, boolean onlyRises) {}
