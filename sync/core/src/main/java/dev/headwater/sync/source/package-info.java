/** Where records come from: a manifest, or any Airbyte source. */
@NullMarked
package dev.headwater.sync.source;

import org.jspecify.annotations.NullMarked;
