/** MongoDB as a source. Snapshots and the change stream give BSON, which one class converts. */
@NullMarked
package dev.headwater.sync.capture.mongo;

import org.jspecify.annotations.NullMarked;
