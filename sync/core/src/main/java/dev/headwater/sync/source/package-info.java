/** What a source implements: {@link dev.headwater.sync.source.SourceFactory} is the entry. */
@NullMarked
package dev.headwater.sync.source;

import org.jspecify.annotations.NullMarked;
