/** MySQL and MariaDB as sources: {@link dev.headwater.sync.capture.mysql.MysqlDatabase}. */
@NullMarked
package dev.headwater.sync.capture.mysql;

import org.jspecify.annotations.NullMarked;
