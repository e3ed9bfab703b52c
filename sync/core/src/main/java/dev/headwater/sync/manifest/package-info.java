/** The source that runs a manifest in this process. */
@NullMarked
package dev.headwater.sync.manifest;

import org.jspecify.annotations.NullMarked;
